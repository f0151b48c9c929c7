"""Parts that call one function."""
