"""From automatic points to marks: overrides, lateness, the scale, and what changed."""
