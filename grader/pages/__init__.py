"""From results to self-contained HTML pages. Runs no code."""
