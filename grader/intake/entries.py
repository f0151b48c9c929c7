"""Lists the files of a folder or a zip alike, without the litter that systems add."""

import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, NamedTuple

_LITTER = re.compile(
    r"\..*|__macosx|__pycache__|node_modules|site-packages|thumbs\.db|desktop\.ini|~\$.*"
    r"|package\.bluej|bluej\.pk[gh]|.*\.(pyc|class|ctxt|iml)|.*~",
    re.IGNORECASE | re.DOTALL,
)
_ENVIRONMENT_MARK = "pyvenv.cfg"
_UTF8_NAMES = 0x800


class Entry(NamedTuple):
    path: str
    open: Callable[[], IO[bytes]] | None
    """None for a link, a device or anything else that is not a plain file."""
    size: int = 0


class UnsafeZip(Exception):
    """A zip holds a link, or a path that leads outside. The argument is that path."""


def is_litter(name: str) -> bool:
    return _LITTER.fullmatch(name) is not None


def clean_name(name: str) -> str:
    """One spelling for umlauts, and no undecodable bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def folder_entries(root: str) -> Iterator[Entry]:
    """Links are never followed: one could lead to the reference."""
    folders = [(root, "")]
    while folders:
        folder, prefix = folders.pop()
        with os.scandir(folder) as listing:
            items = sorted(listing, key=lambda item: item.name)
        if prefix and any(item.name == _ENVIRONMENT_MARK for item in items):
            continue
        for item in items:
            if is_litter(item.name):
                continue
            if item.is_dir(follow_symlinks=False):
                folders.append((item.path, f"{prefix}{clean_name(item.name)}/"))
            else:
                yield file_entry(item, prefix)


def file_entry(item: os.DirEntry[str], prefix: str = "") -> Entry:
    path = prefix + clean_name(item.name)
    if not item.is_file(follow_symlinks=False):
        return Entry(path, None)
    return Entry(path, partial(_open, item.path), item.stat().st_size)


def zip_members(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    return [(_member_name(member), member) for member in archive.infolist()]


def zip_entries(
    archive: zipfile.ZipFile, members: list[tuple[str, zipfile.ZipInfo]]
) -> Iterator[Entry]:
    environments = tuple(
        name.removesuffix(_ENVIRONMENT_MARK)
        for name, _ in members
        if name.endswith("/" + _ENVIRONMENT_MARK)
    )
    for name, member in members:
        steps = [step for step in name.split("/") if step not in ("", ".")]
        if ".." in steps or re.match(r"/|[A-Za-z]:", name):
            raise UnsafeZip(name)
        if name.endswith("/") or name.startswith(environments) or any(map(is_litter, steps)):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            raise UnsafeZip(name)
        if steps:
            yield Entry("/".join(steps), partial(archive.open, member), member.file_size)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAMES:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so.
            name = name.encode("cp437").decode()
    return clean_name(name.replace("\\", "/"))


def _open(path: str) -> IO[bytes]:
    return open(path, "rb")
