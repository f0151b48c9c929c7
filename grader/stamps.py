"""Digests of content, by which work that is already done is recognised."""

import hashlib
import marshal
from functools import cache
from pathlib import Path
from typing import Any


def digest(data: Any) -> bytes:
    """For plain data of exactly the built-in types."""
    # Version 2 writes equal data as equal bytes; later ones also record which objects are shared.
    return hashlib.sha256(marshal.dumps(data, 2)).digest()[:16]


@cache
def own_code(*patterns: str) -> bytes:
    """Covers those of the grader's own files that match."""
    files = (file for pattern in patterns for file in sorted(Path(__file__).parent.glob(pattern)))
    return digest([file.read_bytes() for file in files])
