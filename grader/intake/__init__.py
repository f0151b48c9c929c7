"""From folders and zips to submissions. Runs no code."""
