"""What can be told from Python source without running it."""

import ast
import re
import sys
from contextlib import suppress
from typing import Any

from grader.languages.protocol import Reader, Routine, Rules, Sources
from grader.languages.python.outline import outline
from grader.languages.python.rules import first_violation
from grader.languages.python.testing import only_tests
from grader.results.model import Finding
from grader.text import filled_lines, version_numbers, words_in

_IMPORT_LINE = re.compile(r"^[ \t]*(?:from|import)\s[^#\n]*", re.MULTILINE)
_DEFINITION = re.compile(r"(?:def|class)\s+(\w+)|(?:from .* )?import\b(.*)")
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)
_NOISE = re.compile(r'(?s)""".*?"""|#[^\n]*')
_EMPTY = re.compile(r"\s*(def|class)\s.*:|\s+(raise NotImplementedError.*|pass)")
_TYPICAL = re.compile(r"^\s*def \w+\(|\b(print|input)\(", re.MULTILINE)


class PythonReader(Reader):
    checks_rules = True

    def used_names(self, source: str) -> set[str]:
        return words_in(" ".join(_IMPORT_LINE.findall(source)))

    def functions(self, source: str) -> list[tuple[int, str]]:
        lines = enumerate(map(_DEFINITION.match, source.split("\n")), 1)
        return [(n, name) for n, found in lines if found for name in words_in(found[1] or found[2])]

    def routines(self, source: str) -> list[Routine]:
        return list(outline(source).routines)

    def identifiers(self, source: str) -> set[str]:
        return set(outline(source).identifiers)

    def is_test(self, source: str) -> bool:
        return only_tests(source)

    def parameters(self, source: str, owner: str, function: str) -> dict[str, object]:
        with suppress(SyntaxError, ValueError, StopIteration):
            top = next(n for n in ast.parse(source).body if getattr(n, "name", "") == owner)
            is_class = isinstance(top, ast.ClassDef)
            function = "__init__" if is_class and function == owner else function
            functions = (n for n in ast.walk(top) if isinstance(n, ast.FunctionDef))
            found = next(n.args for n in functions if n.name == function)
            names = [each.arg for each in (*found.posonlyargs, *found.args)]
            only = [each.arg for each in found.kwonlyargs]
            defaults: dict[str, Any] = dict(zip(names[::-1], found.defaults[::-1], strict=False))
            defaults |= zip(only, found.kw_defaults, strict=True)
            wanted = (*names[is_class:], *only)
            return {name: _literal(defaults.get(name)) for name in wanted}
        return {}

    def may_be_entry(self, name: str) -> bool:
        return name != "__init__.py"

    def is_unwritten(self, source: str) -> bool:
        if "NotImplementedError" not in source:
            return False
        lines = filled_lines(_NOISE.sub("", source))
        return lines == ["raise NotImplementedError"] or all(map(_EMPTY.fullmatch, lines))

    def recognises(self, text: str) -> bool:
        return bool(_TYPICAL.search(text))

    def prompts_apart(self, source: str) -> bool:
        return bool(re.search(r"\binput\(\s*[^)\s]", source))

    def is_library(self, module: str) -> bool:
        return module in sys.stdlib_module_names

    def packages(self, source: str) -> set[str]:
        listed = (each for a, b in _IMPORT.findall(source) for each in (a or b).split(","))
        return {each.split()[0].partition(".")[0] for each in listed if each.strip()}

    def too_new(self, source: str, version: str) -> int | None:
        lines = []
        for minor in (version_numbers(version)[1], sys.version_info.minor):
            try:
                ast.parse(source, feature_version=(3, minor))
            except SyntaxError as error:
                lines.append(error.lineno)
            except (ValueError, RecursionError, MemoryError):
                return None
        return lines[0] if len(lines) == 1 else None

    def violation(self, rules: Rules, subject: str, entry: str, sources: Sources) -> Finding | None:
        return first_violation(rules, subject, entry, sources)


def _literal(node: ast.expr | None) -> object:
    try:
        return ast.literal_eval(node or "")
    except (SyntaxError, ValueError):
        return ...
