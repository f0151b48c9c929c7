"""Code that runs in a child, beside a task's `inputs.py`."""
