"""Java's own names for Python's special methods, which both the voice and the workers need."""

JAVA_NAMES = {"__str__": "toString", "__repr__": "toString", "__len__": "size"}
