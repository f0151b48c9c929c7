"""Writes and reads zips of our own."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress


def zipped(files: Mapping[str, bytes], level: int | None = None) -> bytes:
    """Returns a zip that is the same for the same files, and whose scripts are executable."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED, level)
    return data.getvalue()


def unzipped(data: bytes, names: set[str]) -> dict[str, bytes]:
    """Returns those of the files that an intact zip holds."""
    with (
        suppress(zipfile.BadZipFile, zlib.error, EOFError),
        zipfile.ZipFile(io.BytesIO(data)) as archive,
    ):
        return {name: archive.read(name) for name in names.intersection(archive.namelist())}
    return {}


def is_own_zip(data: bytes, names: Iterable[str] = ()) -> bool:
    """Returns whether `zipped` made a zip with these files. Other tools give a file its date."""
    with suppress(zipfile.BadZipFile, ValueError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        is_undated = all(each.date_time == zipfile.ZipInfo().date_time for each in members)
        return bool(members) and is_undated and set(names) <= set(archive.namelist())
    return False
