"""Parts that take a text, and may be answered by a program of any usual shape."""
