"""Python as a language of submissions."""
