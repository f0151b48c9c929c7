"""From results to files that other programs read. Runs no code."""
