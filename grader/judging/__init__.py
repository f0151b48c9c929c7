"""Builds the answer key, and compares, scores, schedules and caches. Knows no HTML."""
