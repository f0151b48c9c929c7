"""From automatic points to marks: the teacher's overrides, lateness and the scale."""
