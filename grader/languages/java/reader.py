"""What can be told from Java source without compiling it."""

import re

from grader.languages.java.outline import methods
from grader.languages.java.testing import only_tests
from grader.languages.java.text import java_code, java_types
from grader.languages.java.tree import identifiers
from grader.languages.protocol import Reader, Routine
from grader.text import words_in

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
        code, listed, depth = java_code(source), [], 0
        for found in _METHOD.finditer(code):
            if found[1] and depth == 1:
                listed.append((code.count("\n", 0, found.start()) + 1, found[1]))
            depth += -1 if found[2] == "}" else 1
        return listed

    def routines(self, source: str) -> list[Routine]:
        return [routine for routine, _ in methods(source)]

    def identifiers(self, source: str) -> set[str]:
        return set(identifiers(source))

    def is_test(self, source: str) -> bool:
        return only_tests(source)

    def is_support(self, path: str, source: str) -> bool:
        return any(re.fullmatch(r"(?i)aoc_?\d{4}", name) for name in self.declared(source))

    def is_unwritten(self, source: str) -> bool:
        is_stub = "UnsupportedOperationException" in source
        return is_stub and ";" not in _EMPTY.sub("", java_code(source))

    def recognises(self, text: str) -> bool:
        return bool(re.search(r"\bclass\s+\w+[^{:\n]*\s*\{", text))
