"""Finds files as the program's author would: on Windows, and from whichever working folder."""

import codecs
import os
import sys

from grader.languages.python.inside.scene import Scene, folders_up, is_own, lack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SYSTEM = ("/proc/", "/sys/", "/etc/", "/usr/", "/dev/", "/lib", "/bin/", sys.base_prefix + os.sep)
_HOMES = ("/Users/", "/home/", "/content/", "/Volumes/", "/mnt/", "/workspaces/")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_SNIFFED = 4 << 20
_lstat, _listdir = os.lstat, os.listdir


class _Files:
    given: tuple[str, ...] = ()
    """The names of the files that the case puts beside the entry."""
    collected: tuple[str, ...] = ()
    """The names of those that it takes from there."""
    stated: tuple[list[list[object]], str] = ([], "")
    """The case's arguments, and what it types. A path among these is meant as it stands."""
    is_literal = found_as = False


Files = _Files()


def install() -> None:
    """Replaces what in `os` takes a path. `open` is replaced in `feeding`."""
    for name in ("stat", "lstat", "access"):
        _replace(name, existing)
    for name in ("remove", "unlink", "rmdir", "truncate"):
        _replace(name, _to_change)
    for name in ("listdir", "scandir", "chdir"):
        _replace(name, _folder)
    _replace("mkdir", _new_folder)
    _replace("rename", _to_change, to_write)
    _replace("replace", _to_change, to_write)
    real_open = os.open

    def open_(path: "Any", flags: int, *more: "Any", **options: "Any") -> int:
        if options.get("dir_fd") is None:
            path = noting(path, to_write if flags & _WRITING else existing)
        return real_open(path, flags, *more, **options)

    os.open = _plain(open_)
    codecs.register(lambda name: codecs.lookup("cp1252") if name in ("ansi", "mbcs") else None)


def noting(path: "Any", find: "Callable[[str], str]") -> "Any":
    """Returns the path that is meant, and notes if it is another one."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not (Scene.home and name and isinstance(name, str)) or (found := find(name)) == name:
        return path
    if _is_stated(name):
        return path
    Files.found_as = True
    return found


def make_folder_for(path: "Any") -> None:
    """Makes the folder that a program writes into. An empty one does not survive handing in."""
    folder = os.path.dirname(os.path.abspath(path))
    if is_own(folder) and not (Files.is_literal or _exists(folder) or _is_stated(os.fspath(path))):
        os.makedirs(folder)
        Files.found_as = True


def existing(name: str) -> str:
    """Returns the existing path that a name stands for, or else the name."""
    if _exists(name) or _is_system(name):
        return name
    steps = _steps(name)
    if found := _as_spelled(name):
        return found
    if Files.is_literal:
        return name
    # The working folder was another one, or the folders at its start exist only at home.
    is_plain, parent = not _is_absolute(name), _parent(name)
    is_elsewhere = not (parent and is_own(parent)) or parent in folders_up(Scene.home)
    for start in range(len(steps) if is_elsewhere else 1):
        for folder in folders_up(Scene.home) if is_plain or start else ():
            found = _walk(folder, steps[start:])
            if found and is_own(found) and ((is_plain and not start) or not _is_folder(found)):
                return found
    return name


def to_write(name: str) -> str:
    """Returns the path at which a file of this name is written."""
    if _is_system(name) or not (steps := _steps(name)):
        return name
    folder = _parent(name)
    wanted = next((each for each in Files.collected if _same(each, steps[-1])), None)
    if wanted and (folder is None or not is_own(folder) or folder in folders_up(Scene.home)):
        path: str | None = os.path.join(Scene.home, wanted)
    elif folder:
        path = _walk(folder, steps[-1:]) or os.path.join(folder, steps[-1])
    elif (path := _to_change(name)) == name and _is_foreign(name):
        path = os.path.join(Scene.home, steps[-1])
    return name if not path or path == os.path.abspath(name) else path


def note_namesake(path: str) -> None:
    """Notes if the program reads its own copy of a file that the case gives."""
    folder, name = os.path.split(os.path.abspath(path))
    is_elsewhere = folder != Scene.home and is_own(folder) and _exists(path)
    if is_elsewhere and any(_same(name, each) for each in Files.given):
        lack("copy")


def note_absence(path: str) -> None:
    """Notes if the program reads a file of its own choice that is nowhere."""
    if Scene.home and not (_exists(path) or _is_system(path) or _is_stated(path)):
        lack("absent")


def note_encoding(path: str, encoding: str, read: "Any") -> None:
    """Notes if the program reads a case's file, which is in UTF-8, as if Windows had saved it."""
    is_given = any(_same(os.path.basename(path), each) for each in Files.given)
    if is_given and _exists(path) and not codecs.lookup(encoding).name.startswith("utf"):
        with read(path, "rb") as stream:
            if not stream.read(_SNIFFED).isascii():
                lack("encoding")


def default_encoding(file: "Any", read: "Any") -> str | None:
    """Returns cp1252 for one of the program's files that is not in UTF-8."""
    if not isinstance(file, str | os.PathLike) or not is_own(path := os.path.abspath(file)):
        return None
    try:
        if _lstat(path).st_size:
            with read(path, "rb", 0) as stream:
                codecs.utf_8_decode(data := stream.read(_SNIFFED), "strict", len(data) < _SNIFFED)
    except UnicodeDecodeError:
        return "cp1252"
    except (OSError, ValueError):
        pass
    return None


def _is_stated(name: str) -> bool:
    calls, typed = Files.stated
    texts = (each for arguments in calls for each in arguments if type(each) is str)
    return name in texts or name in typed.split("\n")


def _to_change(name: str) -> str:
    """Returns the path of a file to overwrite or remove, which no guess at a folder may choose."""
    if _exists(name) or _is_system(name):
        return name
    return existing(name) if _is_foreign(name) else _as_spelled(name) or name


def _parent(name: str) -> str | None:
    folder, slash, _ = name.replace("\\", "/").rpartition("/")
    return _as_spelled(folder + slash or ".")


def _folder(name: str) -> str:
    found = existing(name)
    return Scene.home if _is_foreign(found) and not _exists(found) else found


def _new_folder(name: str) -> str:
    if _steps(name) == [name] and not _is_absolute(name):  # However deep the working folder is.
        return _walk(".", [name]) or name
    return Scene.home if _is_foreign(name) else to_write(name.rstrip("/\\") or name)


def _replace(name: str, *finders: "Callable[[str], str]") -> None:
    real = getattr(os, name)

    def function(*arguments: "Any", **options: "Any") -> "Any":
        if not any(key.endswith("dir_fd") and options[key] is not None for key in options):
            arguments = (*map(noting, arguments, finders), *arguments[len(finders) :])
        return real(*arguments, **options)

    setattr(os, name, stand_in := _plain(function))
    for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        if real in able:
            able.add(stand_in)


def _plain(function: "Any") -> "Any":
    """Returns a function that, like a built-in, does not turn into a method in a class."""
    return staticmethod(function)


def _as_spelled(name: str) -> str | None:
    """Returns the existing path that Windows would take the name for."""
    path = os.path.abspath(name.replace("\\", "/"))
    if is_own(path):
        return _walk(Scene.root, _steps(path[len(Scene.root) :]))
    return path if _exists(path) and _is_absolute(name) else None


def _walk(path: str, steps: list[str]) -> str | None:
    for step in steps:
        if not _exists(os.path.join(path, step)):
            try:
                step = min(each for each in _listdir(path) if _same(each, step))
            except (OSError, ValueError):
                return None
        path = os.path.join(path, step)
    return os.path.normpath(path)


def _steps(name: str) -> list[str]:
    return [step for step in name.replace("\\", "/").split("/") if step not in ("", ".")]


def _same(one: str, other: str) -> bool:
    if not (one + other).isascii():
        from unicodedata import normalize

        one, other = normalize("NFC", one), normalize("NFC", other)
    return one.rstrip(". ").lower() == other.rstrip(". ").lower()


def _is_absolute(name: str) -> bool:
    return name.startswith(("/", "\\")) or name[1:2] == ":"


def _is_foreign(name: str) -> bool:
    """Returns whether a path leads into its author's own computer."""
    return not is_own(name) and (name[1:3] in (":\\", ":/") or name.startswith(_HOMES))


def _is_system(name: str) -> bool:
    is_ours = name.startswith(Scene.root)
    return not is_ours and (name.startswith(_SYSTEM) or f"-packages{os.sep}" in name)


def _exists(path: str) -> bool:
    try:
        _lstat(path)
    except (OSError, ValueError):
        return False
    return True


def _is_folder(path: str) -> bool:
    return _lstat(path).st_mode & 0o170000 == 0o040000
