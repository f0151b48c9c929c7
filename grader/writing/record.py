"""A folder's record of the files that we wrote there."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

FORMAT = 1
_START = re.compile(rb'\{\s*"format": %d,\s*"files"' % FORMAT)


@dataclass(frozen=True)
class Record:
    files: Mapping[str, str] = field(default_factory=dict)
    """Each file's digest, by its path in the folder."""
    before: Mapping[str, str] = field(default_factory=dict)
    """Those of the files that these replace, which a run that is killed leaves in place."""

    @classmethod
    def read(cls, data: bytes) -> "Record | None":
        """Returns an empty record for a damaged one, and None for what is none of this format."""
        # A repository's formatter may have sorted the keys.
        with suppress(ValueError, AttributeError, RecursionError, KeyError, TypeError):
            if (stored := json.loads(data))["format"] == FORMAT:
                before = _digests(stored.get("before", {}))
                return cls(files=_digests(stored["files"]), before=before)
        return cls() if _START.match(data) or cls().text.startswith(data) else None

    @property
    def text(self) -> bytes:
        stored = {"format": FORMAT, "files": dict(sorted(self.files.items()))}
        stored |= {"before": dict(sorted(self.before.items()))} if self.before else {}
        return (json.dumps(stored, indent=1) + "\n").encode()

    def has(self, name: str) -> bool:
        return name in self.files or name in self.before

    def vouches_for(self, name: str, data: bytes) -> bool:
        return (folded(name), content_digest(data)) in self._known

    @cached_property
    def _known(self) -> set[tuple[str, str]]:
        return {(folded(name), each) for name, each in (*self.files.items(), *self.before.items())}


def content_digest(data: bytes) -> str:
    # Git on Windows changes line ends, which is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def folded(name: str) -> str:
    """Returns what all spellings share that Windows or macOS take for one name."""
    return unicodedata.normalize("NFC", name).casefold()


def _digests(stored: dict[str, object]) -> dict[str, str]:
    return {name: str(each) for name, each in stored.items()}
