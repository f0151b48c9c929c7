"""From folders and zips to files. Runs no code."""
