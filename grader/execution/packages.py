"""Finds the files of the installed packages that a course names, and of all that they need."""

from importlib.util import find_spec
from typing import NamedTuple

from grader.errors import GraderError
from grader.wording import told


class Packages(NamedTuple):
    named: frozenset[str]
    """The top-level modules of the named packages."""
    origins: dict[str, tuple[str | None, list[str] | None]]
    """For each top-level module, its file and the folders of its submodules."""
    paths: list[str]
    versions: list[str]


def find_packages(names: tuple[str, ...]) -> Packages:
    found = Packages(frozenset(), {}, [], [])
    if not names:
        return found
    # These take 50 ms to import, which most courses need not pay.
    from importlib import metadata

    from packaging.requirements import Requirement

    providers = metadata.packages_distributions()
    named: set[str] = set()
    seen = set()
    wanted = [(name, True) for given in names for name in providers.get(given, [given])]
    for name, is_named in wanted:
        try:
            distribution = metadata.distribution(name)
        except (metadata.PackageNotFoundError, ValueError):
            raise GraderError(told("package_missing", name=name)) from None
        if distribution.name in seen:
            continue
        seen.add(distribution.name)
        found.versions.append(f"{distribution.name}-{distribution.version}")
        modules = [module for module, owners in providers.items() if distribution.name in owners]
        for module in filter(str.isidentifier, modules):
            if module != "__pycache__" and (spec := find_spec(module)):
                folders = spec.submodule_search_locations and list(spec.submodule_search_locations)
                found.origins[module] = (spec.origin, folders)
                found.paths.extend(folders or [spec.origin or ""])
                named |= {module} if is_named else set()
        # Wheels keep their shared libraries in a folder beside the package.
        tops = {file.parts[0] for file in distribution.files or ()}
        found.paths.extend(str(distribution.locate_file(t)) for t in tops if t.endswith(".libs"))
        for need in map(Requirement, distribution.requires or ()):
            if need.marker is None or need.marker.evaluate({"extra": ""}):
                wanted.append((need.name, False))
    return found._replace(named=frozenset(named))
