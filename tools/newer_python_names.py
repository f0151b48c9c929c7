"""Prints grader/languages/python/newer_names.txt. Give it each interpreter, oldest first.

python tools/newer_python_names.py python3.11 python3.12 python3.13 python3.14
"""

import importlib
import inspect
import json
import subprocess
import sys
import warnings
from contextlib import suppress

MODULES = """
    abc argparse array ast asyncio base64 bisect builtins calendar cmath collections collections.abc
    concurrent.futures contextlib copy csv dataclasses datetime decimal difflib enum fnmatch
    fractions functools glob graphlib hashlib heapq io itertools json logging math multiprocessing
    numbers operator os os.path pathlib pprint queue random re shutil statistics string struct sys
    tempfile textwrap threading time timeit types typing unicodedata unittest uuid warnings
"""
# What introspection does not show: built-ins without a signature, and modules within packages.
UNSEEN = {
    "3.12": {"Fraction": ["__format__"]},
    "3.13": {"replace": ["count"], "eval": ["globals", "locals"], "exec": ["globals", "locals"]},
    "3.14": {
        "map": ["strict"],
        "reduce": ["initial"],
        "import": ["string.templatelib", "concurrent.interpreters"],
    },
}


def public(owner):
    return {name: getattr(owner, name, None) for name in dir(owner) if not name.startswith("_")}


def names():
    """Returns this interpreter's members and keywords, by the name of what has them."""
    found = {"import": {name for name in sys.stdlib_module_names if name[0] != "_"}}
    for module in map(importlib.import_module, MODULES.split()):
        offered = getattr(module, "__all__", None) or public(module)
        members = {name: getattr(module, name, None) for name in offered}
        members = {name: each for name, each in members.items() if not inspect.ismodule(each)}
        found.setdefault(module.__name__.rpartition(".")[2], set()).update(members)
        for name, member in members.items():
            inner = public(member) if inspect.isclass(member) else {}
            found.setdefault(name, set()).update(inner)
            for label, function in (inner | {name: member}).items():
                found.setdefault(label, set()).update(keywords(function))
    return {owner: sorted(each) for owner, each in found.items()}


def keywords(function):
    """Returns the optional parameters, marked, as only known signatures can be compared."""
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(function).parameters.values()
        named = (p for p in parameters if p.kind != p.POSITIONAL_ONLY and p.default is not p.empty)
        return ["=", *(f"={each.name}" for each in named if each.name[0] != "_")]
    return []


def main(interpreters):
    print("# Version, owner, and its new members or keywords. Made by tools/newer_python_names.py.")
    seen = {}
    for interpreter in interpreters:
        version, found = json.loads(subprocess.check_output([interpreter, __file__]))
        for owner, members in sorted(found.items()):
            old = seen.setdefault(owner, set(members))
            new = {m.lstrip("=") for m in set(members) - old if m[0] != "=" or "=" in old}
            new.update(UNSEEN.get(version, {}).get(owner, ()))
            old.update(members)
            if new:
                print(version, owner, *sorted(new))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:]:
        main(sys.argv[1:])
    else:
        print(json.dumps(["{}.{}".format(*sys.version_info), names()]))
