"""Runs this code on this input under these limits. Knows nothing of answers or points."""
