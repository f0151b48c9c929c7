"""Runs a teacher's JUnit tests in one JVM, and the solution in another."""
