"""The last run, as its `results.json` tells it: what has changed since, and what can be kept."""
