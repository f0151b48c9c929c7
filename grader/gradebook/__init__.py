"""Reads a teacher's gradebook, matches its rows with a download, and fills in a copy."""
