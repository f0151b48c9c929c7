"""Parts that make an object of a class, and call its methods."""
