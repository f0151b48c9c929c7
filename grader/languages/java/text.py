"""What both the reader and the workers need of Java source. Workers load no more than this."""

import re
from functools import lru_cache

JAVA_NAMES = {"__str__": "toString", "__repr__": "toString", "__len__": "size"}
_NOISE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n]){1,6}\'',
    re.DOTALL,
)


@lru_cache(maxsize=256)
def java_code(source: str) -> str:
    """Returns the source without comments and literals, and with every line where it was."""
    return _NOISE.sub(lambda found: " " + "\n" * found[0].count("\n"), source)


@lru_cache(maxsize=256)
def java_types(code: str) -> list[str]:
    """Returns the top-level types that the code declares."""
    names, depth = [], 0
    for brace, name in re.findall(r"([{}])|\b(?:class|interface|enum|record)\s+(\w+)", code):
        depth += {"{": 1, "}": -1}.get(brace, 0)
        names += [name] if name and depth == 0 else []
    return names
