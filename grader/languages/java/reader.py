"""What can be told from Java source without compiling it."""

import re
from functools import lru_cache

from grader.languages.protocol import Reader
from grader.text import words_in

JAVA_NAMES = {"__str__": "toString", "__repr__": "toString", "__len__": "size"}
_NOISE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n]){1,6}\'',
    re.DOTALL,
)
_METHOD = re.compile(r"\b(\w++)\s*+\([^(){};]*+\)\s*+(?:throws[\w\s,.]*+)?\{|([{}])")
_EMPTY = re.compile(
    r"throw\s+new\s+UnsupportedOperationException\s*\(\s*\)\s*;"
    r"|\b(import|package)\s[^;]*;|\b(readInput|printInput)\s*\(\s*\)\s*;"
)


class JavaReader(Reader):
    def declared(self, source: str) -> list[str]:
        return java_types(java_code(source))

    def used_names(self, source: str) -> set[str]:
        return words_in(java_code(source))

    def functions(self, source: str) -> list[tuple[int, str]]:
        code, methods, depth = java_code(source), [], 0
        for found in _METHOD.finditer(code):
            if found[1] and depth == 1:
                methods.append((code.count("\n", 0, found.start()) + 1, found[1]))
            depth += -1 if found[2] == "}" else 1
        return methods

    def is_support(self, path: str, source: str) -> bool:
        return any(re.fullmatch(r"(?i)aoc_?\d{4}", name) for name in self.declared(source))

    def is_unwritten(self, source: str) -> bool:
        is_stub = "UnsupportedOperationException" in source
        return is_stub and ";" not in _EMPTY.sub("", java_code(source))

    def recognises(self, text: str) -> bool:
        return bool(re.search(r"\bclass\s+\w+[^{:\n]*\s*\{", text))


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
