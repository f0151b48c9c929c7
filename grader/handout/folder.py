"""Brings a handout's folder up to date, and never overwrites what someone has edited."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

_RECORD = "practice/written.json"


def renew(folder: Path, tools: dict[str, bytes], starters: dict[str, bytes]) -> list[str]:
    """Writes the files, and returns the edited ones that stay though the course has changed."""
    earlier, files = _read_record(folder), tools | starters
    kept = []
    for name in sorted(earlier.keys() | files.keys()):
        path = folder / name
        found = _digest(path.read_bytes()) if path.is_file() else None
        wanted = _digest(files[name]) if name in files else None
        if found not in (None, earlier.get(name), wanted) and name not in tools:
            kept += [name] * (wanted != earlier.get(name))
        elif wanted is None:
            path.unlink(missing_ok=True)
        elif found != wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name])
    record = {"format": 1, "files": {name: _digest(data) for name, data in files.items()}}
    (folder / _RECORD).write_text(json.dumps(record, indent=1) + "\n")
    return kept


def _read_record(folder: Path) -> dict[str, str]:
    """Returns the digests of what was last written. Without them, all that differs is edited."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        files = json.loads((folder / _RECORD).read_bytes())["files"].items()
        root = folder.resolve()
        return {name: seen for name, seen in files if (root / name).resolve().is_relative_to(root)}
    return {}


def _digest(data: bytes) -> str:
    # Git on Windows changes line ends, which is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
