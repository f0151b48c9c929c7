"""All about one programming language in each folder: reading, running and explaining it."""
