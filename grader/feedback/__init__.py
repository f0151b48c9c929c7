"""Counterexamples, named mistakes and hints. Knows nothing of HTML, and changes no mark."""
