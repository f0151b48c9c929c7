"""`grader grade` and `replay`: a whole class, from its download to its reports."""
