"""Parts that run a whole program, and compare what it prints."""
