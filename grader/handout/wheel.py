"""Packs the installed grader as a wheel, since it is on no package index."""

import hashlib
import re
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from importlib import metadata

from grader.stamps import digest, own_files
from grader.zips import is_own_zip, zipped

# A teacher who began with `grader init` would give its solutions away.
_LEFT_OUT = "grader/course/sample/"
_WHEEL = "Wheel-Version: 1.0\nGenerator: course-grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
WHEELS = "course_grader-*.whl"
_OWN_NAME = re.compile(r"(.*/)?course_grader-[^/]+\+h[0-9a-f]{8}-py3-none-any\.whl")


def own_wheel() -> tuple[str, bytes]:
    """Returns its name and contents. The version tells builds apart, so that pip updates it."""
    files = {name: data for name, data in own_files().items() if not name.startswith(_LEFT_OUT)}
    installed = metadata.distribution("course-grader")
    version = f"{installed.version.partition('+')[0]}+h{digest(files).hex()[:8]}"
    header = (installed.read_text("METADATA") or "").partition("\n\n")[0]
    info = f"course_grader-{version}.dist-info"
    texts = {
        "METADATA": re.sub(r"(?m)^Version: .*", f"Version: {version}", header) + "\n",
        "WHEEL": _WHEEL,
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "licenses/LICENSE": installed.read_text("licenses/LICENSE") or "",
    }
    files |= {f"{info}/{name}": text.encode() for name, text in texts.items()}
    record = "".join(f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    return f"course_grader-{version}-py3-none-any.whl", zipped(files)


def requirements(wheel: str, packages: Sequence[str]) -> bytes:
    """Returns pip's file. A course may name a package by its module, as `yaml` for PyYAML."""
    providers = metadata.packages_distributions() if packages else {}
    names = {name: None for given in packages for name in providers.get(given, [given])}
    return "".join(f"{line}\n" for line in (f"./{wheel}", *names)).encode()


def is_own_wheel(name: str, data: bytes) -> bool:
    return bool(_OWN_NAME.fullmatch(name)) and is_own_zip(data)


def is_requirements(data: bytes, packages: Sequence[str]) -> bool:
    """Returns whether pip's file names a wheel of ours, and nothing more than these packages."""
    wheel, *others = data.decode(errors="replace").splitlines() or [""]
    ours = requirements("", packages).decode().splitlines()[1:]
    return bool(_OWN_NAME.fullmatch(wheel)) and set(others) <= set(ours)


def _hash(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
