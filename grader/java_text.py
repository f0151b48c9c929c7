"""What can be told from Java source without compiling it."""

import re

_NOISE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n]){1,6}\'',
    re.DOTALL,
)
_METHOD = re.compile(r"\b(\w++)\s*+\([^(){};]*+\)\s*+(?:throws[\w\s,.]*+)?\{|([{}])")


def java_code(source: str) -> str:
    """The source without its comments and literals. Every line stays where it was."""
    return _NOISE.sub(lambda found: " " + "\n" * found[0].count("\n"), source)


def java_types(code: str) -> list[str]:
    """The top-level types that the code declares."""
    names, depth = [], 0
    for brace, name in re.findall(r"([{}])|\b(?:class|interface|enum|record)\s+(\w+)", code):
        depth += {"{": 1, "}": -1}.get(brace, 0)
        names += [name] if name and depth == 0 else []
    return names


def java_methods(code: str) -> list[tuple[int, str]]:
    """The line and name of each method of a top-level type."""
    methods, depth = [], 0
    for found in _METHOD.finditer(code):
        if found[1] and depth == 1:
            methods.append((code.count("\n", 0, found.start()) + 1, found[1]))
        depth += -1 if found[2] == "}" else 1
    return methods
