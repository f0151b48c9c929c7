"""Builds the answer key, finds and runs the work, and gives each case its verdict."""
