"""`grader init --from`: makes a course of the solutions and tests that a teacher has."""
