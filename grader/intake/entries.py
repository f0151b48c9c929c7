"""Lists the files of a folder or a zip alike, without the litter that systems add."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, NamedTuple

_LITTER = re.compile(
    r"\..*|__macosx|__pycache__|node_modules|site-packages|thumbs\.db|desktop\.ini|~\$.*"
    r"|package\.bluej|bluej\.pk[gh]|.*\.(pyc|class|ctxt|iml)|.*~",
    re.IGNORECASE | re.DOTALL,
)
_ENVIRONMENT_FILE = "pyvenv.cfg"
_ENVIRONMENT = ("bin", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts")
_UTF8_NAMES = 0x800
# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
Members = list[tuple[str, zipfile.ZipInfo]]


class Entry(NamedTuple):
    path: str
    open: Callable[[], IO[bytes]] | None
    """None for a link, a device or anything else that is not a plain file."""
    size: int = 0


class UnsafeZip(Exception):
    """A zip holds a link, or a path that leads outside. The argument is that path."""


class UnusualCompression(NotImplementedError):
    """A zip's file is neither stored nor deflated."""


def is_litter(name: str) -> bool:
    return _LITTER.fullmatch(name) is not None


def is_system_folder(name: str) -> bool:
    """Returns whether a folder is surely a system's. A student's may have any other name."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def clean_name(name: str) -> str:
    """Returns the name with one spelling for umlauts, and no undecodable bytes."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def folder_entries(root: str) -> Iterator[Entry]:
    """Yields the files below a folder. It follows no link: one could lead to the reference."""
    folders = [(root, "")]
    while folders:
        folder, prefix = folders.pop()
        with os.scandir(folder) as listing:
            items = sorted(listing, key=lambda item: item.name)
        if any(item.name == _ENVIRONMENT_FILE for item in items):
            items = [item for item in items if item.name not in _ENVIRONMENT]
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
    return Entry(path, lambda: open(item.path, "rb"), item.stat().st_size)


def zip_members(archive: zipfile.ZipFile) -> Members:
    return [(_member_name(member), member) for member in archive.infolist()]


def zip_entries(archive: zipfile.ZipFile, members: Members) -> Iterator[Entry]:
    """Yields the files among the members. Raises UnsafeZip for a link or an outside path."""
    environments = tuple(
        f"{name.removesuffix(_ENVIRONMENT_FILE)}{folder}/"
        for name, _ in members
        if name.rpartition("/")[2] == _ENVIRONMENT_FILE
        for folder in _ENVIRONMENT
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
            yield Entry("/".join(steps), partial(_open_member, archive, member), member.file_size)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAMES:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so.
            name = name.encode("cp437").decode()
    return clean_name(name.replace("\\", "/"))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # For bzip2 and LZMA, zipfile unpacks without bound, whatever size is declared or asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnusualCompression
    return archive.open(member)
