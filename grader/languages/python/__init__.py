"""Python. The modules in `inside/` run in the children."""
