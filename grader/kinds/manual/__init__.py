"""Parts that the teacher marks."""
