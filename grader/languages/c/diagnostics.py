"""Reads the messages of the compiler and the linker, which GCC and Clang word alike."""

import json
import posixpath
import re
from collections.abc import Collection

from grader.execution.reply import Failure

_ERROR = re.compile(r"^(.*?)(?:fatal )?error: (.*)((?:\n .*)*)", re.MULTILINE | re.IGNORECASE)
_PLACE = re.compile(r"^(?:In file included from |\S*ld: | +from )?(.+?):(\d{1,9})\b", re.MULTILINE)
_MISSING = re.compile(r"(.+): No such file or directory|'(.+)' file not found")
_STRAY = re.compile(r"<U\+\w+>")
_UNLINKED = re.compile(
    r"(?:undefined (?:reference|symbol)|multiple definition|duplicate symbol)[^;\n]*"
    r'|"[^"\n]+", referenced from',
    re.IGNORECASE,
)


def failure(name: str, text: str, frames: Collection[tuple[str, int]] = ()) -> Failure:
    return Failure((name,), text[:1000], tuple(frames), blocked="", module="")


def as_reply(found: Failure) -> str:
    fields = {"kinds": found.types, "text": found.text, "frames": found.frames}
    return json.dumps({"values": [], "failure": fields | {"module": found.module}})


def compile_error(said: str, files: Collection[str]) -> Failure:
    """Returns the first error. One in a library's template gets the line that led there."""
    if (error := _ERROR.search(said)) is None:
        return failure("CompileError", said.strip())
    frames = own_places(error[1], files) or own_places(said, files)
    stray = _STRAY.findall(error[3])[:1] if error[2].startswith("stray") else []
    found = failure("CompileError", " ".join((error[2], *stray)), frames[:1])
    missing = _MISSING.fullmatch(error[2])
    return found._replace(module=(missing[1] or missing[2])[:100]) if missing else found


def link_error(said: str, files: Collection[str]) -> Failure:
    """Returns the first name that is defined nowhere, or twice."""
    if (error := _UNLINKED.search(said)) is None:
        raise OSError(f"the linker failed: {said.strip()[:300]}")
    line = said[: error.start()].rpartition("\n")[2]
    text = re.sub(r'"_(.+)", referenced from', r"undefined reference to `\1'", error[0])
    return failure("LinkError", text, own_places(line, files)[:1])


def own_places(said: str, files: Collection[str]) -> list[tuple[str, int]]:
    """Returns each `file:line` that starts a line and lies in one of the files."""
    places = ((posixpath.normpath(file), int(line)) for file, line in _PLACE.findall(said))
    return [place for place in places if place[0] in files]
