"""`grader verify`: proves a course sound, or says where it is not."""
