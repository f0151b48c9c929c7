"""Java's own names for Python's special methods, which both the voice and the workers need."""

JAVA_NAMES = {"__str__": "toString", "__repr__": "toString", "__len__": "size"}
JAVA_OPERATORS = {
    "+": ("add", "plus", "addiere"),
    "-": ("subtract", "minus", "sub", "subtrahiere"),
    "*": ("multiply", "times", "mul", "multipliziere"),
    "/": ("divide", "dividedBy", "div", "dividiere"),
    "//": ("floorDiv",),
    "%": ("mod", "remainder"),
    "**": ("pow",),
    "@": ("matmul", "dot"),
    "&": ("and", "intersection"),
    "|": ("or", "union"),
    "^": ("xor",),
    **dict.fromkeys(("==", "!="), ("equals",)),
    **dict.fromkeys(("<", "<=", ">", ">="), ("compareTo",)),
}
"""The methods that stand for each operator, the usual one first."""
