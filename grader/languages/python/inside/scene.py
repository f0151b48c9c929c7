"""What is known of the one run that this process serves."""

import os


class _Scene:
    root = ""
    """The scratch folder."""
    home = ""
    """The entry's folder."""
    told = -1
    """A descriptor of the output, which stays open whatever the program does to its own."""
    lacked: set[str] = set()  # noqa: RUF012
    is_muted = False
    """Whether nothing that is graded depends on what runs just now."""


Scene = _Scene()  # Changing an object touches fewer pages than changing a class.


def is_own(path: object) -> bool:
    """Returns whether a path lies in the scratch folder, and so is no library's."""
    return isinstance(path, str) and (path + os.sep).startswith(Scene.root + os.sep)


def folders_up(folder: str) -> list[str]:
    """Returns a folder and those above it, up to the scratch folder."""
    return [folder, *folders_up(os.path.dirname(folder))] if is_own(folder) else []


def lack(what: str) -> None:
    """Tells `Watch` that the program asked for something that it may have only at home."""
    is_new = what not in Scene.lacked and not Scene.is_muted
    if is_new and what.isascii() and what.replace(":", "_").isidentifier():
        Scene.lacked.add(what)
        try:  # noqa: SIM105 (contextlib would slow every fork)
            os.write(Scene.told, f"\x1elack {what[:100]}\n".encode())
        except OSError:
            pass
