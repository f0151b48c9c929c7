"""Digests of content, by which work that is already done is recognised."""

import hashlib
import marshal
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

_Made = TypeVar("_Made")


def digest(data: Any) -> bytes:
    """Returns a digest of plain data of exactly the built-in types."""
    # Version 2 writes equal data as equal bytes; later ones also record which objects are shared.
    return hashlib.sha256(marshal.dumps(data, 2)).digest()[:16]


def own_files() -> dict[str, bytes]:
    """Returns every file of the grader itself, by its path from the package's parent."""
    package, files = os.path.dirname(__file__), {}
    for path in _own_paths():
        with open(path, "rb") as file:
            files["grader" + path.removeprefix(package).replace(os.sep, "/")] = file.read()
    return files


@cache
def own_code() -> bytes:
    """Returns a digest of the whole grader, so that no change to it leaves a stale result."""
    found = ((path, os.stat(path)) for path in _own_paths())
    state = [(path, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for path, each in found]
    return made_once("digest", state, lambda: digest(own_files()))


def _own_paths() -> Iterator[str]:
    for folder, inner, names in os.walk(os.path.dirname(__file__)):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        yield from (os.path.join(folder, name) for name in sorted(names))


def made_once(name: str, source: Any, make: Callable[[], _Made]) -> _Made:
    """Returns what is compiled from our own sources. It is kept beside our bytecode, if any."""
    folder, stamp = os.path.join(os.path.dirname(__file__), "__pycache__"), digest(source)
    path = os.path.join(folder, f"{name}.{sys.implementation.cache_tag}.made")
    with suppress(OSError), open(path, "rb") as file:
        seal, data = file.read(len(stamp)), file.read()
        if seal == digest((stamp, data)):
            return cast(_Made, marshal.loads(data))
    made: Any = make()
    data = marshal.dumps(made)
    with suppress(OSError), open(path, "wb") as kept:  # A torn file fails its seal.
        kept.write(digest((stamp, data)) + data)
    return cast(_Made, made)
