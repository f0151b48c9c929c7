"""A run as data that saves and loads: verdicts, explanations and marks."""
