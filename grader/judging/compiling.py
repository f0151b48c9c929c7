"""Explains why a program does not compile, and notices when that may not be its fault."""

import re
import unicodedata
from collections.abc import Sequence

from grader.execution.model import Language
from grader.execution.printed import part_named
from grader.execution.python.inside.compiling import spelling
from grader.execution.reply import Failure, Reply
from grader.java_text import java_code, java_methods
from grader.judging.failures import Sources, last_place, trace_of
from grader.judging.results import Finding, Place, Verdict
from grader.wording import Message, message

_PASTED = re.compile(
    r"(?:invalid (?:non-printable )?character.*U\+|illegal character: '\\u)(\w{4,5})"
)
# What a line that fails here may be written for, as a pattern and the version that brought it.
_NEWER = {
    Language.PYTHON: [
        (
            r"^\s*(type\s+\w+\s*(\[.*\])?\s*=|(async\s+)?(def|class)\s+\w+\s*\[[^\]]*\]\s*[(:])",
            "3.12",
        ),
        (r"""\b[fF]r?(["'])(?:(?!\1).)*\{[^{}]*[\[(]\s*\1(?:(?!\1).)*\1[^{}]*\}.*\1""", "3.12"),
        (r"""\b[fF]r?(["'])(?:(?!\1).)*\{[^{}]*(\1[^{}"']*\1|\\)[^{}]*\}.*\1""", "3.12"),
        (r"""(?<![\w"'\\])t(["']).*\{.*\}.*\1|^\s*except\s+\w+(\s*,\s*[A-Z]\w*)+\s*:""", "3.14"),
    ],
    Language.JAVA: [
        (r"\.(getFirst|getLast|removeFirst|removeLast|addFirst|addLast|reversed|clamp)\(", "21"),
        (r"\bcase\s+[A-Z][\w.<>]*(\s+\w+\s*(->|:|when\b)|\()|\binstanceof\s+\w+\(", "21"),
        (r"[(,]\s*_\s*(->|[,)])|\w\s+_\s*[:=)]", "22"),
        (r"\bIO\.(print|read)|^\s*import\s+module\b", "25"),
    ],
}
_LISTS = re.compile(r"location: .*(List|Set|Map|Math)\b")
_BY_CODE = {
    "compiler.err.cant.resolve": "java_unknown_name",
    "compiler.err.missing.ret.stmt": "java_missing_return",
    "compiler.err.prob.found.req": "java_wrong_type",
    "compiler.err.unreported.exception": "java_unreported",
    "compiler.err.var.might.not.have.been.initialized": "java_uninitialised",
}


def explain_uncompiled(
    reply: Reply,
    sources: Sources,
    language: Language,
    version: str,
    part: int,
    functions: Sequence[str],
) -> Finding:
    """No input was involved, so even a hidden case may show all of this."""
    assert reply.failure
    errors = reply.errors or (reply.failure,)
    owners: list[int | None] = (
        [_owner(error, sources, functions) for error in errors] if reply.errors else [None]
    )
    failure = errors[owners.index(part)] if part in owners else reply.failure
    place, verdict = last_place(failure, sources), Verdict.NOT_GRADED
    if needed := _needs_newer(reply.failure, sources, language, version):
        reason = message("too_new", language=str(language), needed=needed, version=version)
    elif part not in owners and any(owner is not None for owner in owners):
        reason = message("other_part_uncompiled")
    else:
        verdict, reason = Verdict.COMPILE_ERROR, _reason(failure, language)
    return Finding(verdict, reason, place, trace_of(failure, sources))


def _reason(failure: Failure, language: Language) -> Message:
    if pasted := _PASTED.search(failure.text):
        name = unicodedata.name(chr(int(pasted[1], 16)), "?").lower()
        return message("pasted_character", name=name, code=pasted[1].upper())
    if language is Language.JAVA:
        known = (key for code, key in _BY_CODE.items() if failure.kinds[-1].startswith(code))
        return message("java_uncompiled", advice=message(next(known, "java_syntax")))
    indentation = "IndentationError" in failure.kinds
    return message("error_IndentationError" if indentation else "error_SyntaxError")


def _needs_newer(
    failure: Failure, sources: Sources, language: Language, version: str
) -> str | None:
    if (place := last_place(failure, sources)) is None:
        return None
    line = sources[place.file].split("\n")[place.line - 1][:500]
    if language is Language.JAVA:
        if "preview" in failure.kinds[-1] or "feature.not.supported" in failure.kinds[-1]:
            return str(max(21, _numbers(version)[0] + 1))
        if _is_classless(sources[place.file]) and _numbers(version) < [25]:
            return "25"
    for pattern, needed in _NEWER[language]:
        if _numbers(version) < _numbers(needed) and re.search(pattern, line):
            is_method = pattern.startswith(r"\.")
            if not is_method or _LISTS.search(failure.text):
                return needed
    return None


def _is_classless(source: str) -> bool:
    code = java_code(source)
    return bool(re.search(r"\bvoid\s+main\s*\(", code)) and not re.search(r"\bclass\s", code)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _owner(error: Failure, sources: Sources, functions: Sequence[str]) -> int | None:
    """The part in whose method a Java error lies."""
    place: Place | None = last_place(error, sources)
    if place is None:
        return None
    above = [
        name for line, name in java_methods(java_code(sources[place.file])) if line <= place.line
    ]
    if not above:
        return None
    spelt = [spelling(function) for function in functions]
    if (name := spelling(above[-1])) in spelt:
        return spelt.index(name)
    return min(part_named(above[-1]) & set(range(len(functions))), default=None)
