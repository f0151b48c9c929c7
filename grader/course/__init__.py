"""From `tasks.yaml` to a frozen model. Knows nothing of students or answers."""
