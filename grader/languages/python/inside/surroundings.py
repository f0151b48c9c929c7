"""Makes a bare interpreter feel like the one at home, and the same on every machine."""

import _thread
import io
import os
import site
import sys
from importlib import import_module, machinery
from time import sleep

from grader.languages.python.inside.feeding import install

Origins = dict[str, tuple[str | None, list[str] | None]]
Surroundings = tuple[str, Origins, tuple[str, ...]]

_CHEAP_MODULES = ("bisect", "collections", "functools", "heapq", "itertools", "math", "re", "time")
_CORES = 2
_PROMPT_FLUSHES = 1000


class _Packages:
    """Finds the course's packages, without opening the folder that they share with others."""

    def __init__(self, origins: Origins) -> None:
        self._origins = origins

    def find_spec(self, name: str, *_: object) -> machinery.ModuleSpec | None:
        if name not in self._origins:
            return None
        from importlib.util import spec_from_file_location

        file, folders = self._origins[name]
        spec = spec_from_file_location(name, file) if file else machinery.ModuleSpec(name, None)
        if spec:
            spec.submodule_search_locations = folders
        return spec


class Output(io.BufferedWriter):
    """Passes on each line at once, since a killed child loses its buffer.

    That would make a chatty program slow, so after many lines a thread flushes for it.
    """

    _flushes = 0

    def flush(self) -> None:
        self.drain()
        self._flushes += 1
        if self._flushes == _PROMPT_FLUSHES:
            self.flush = int  # type: ignore[assignment]  # The cheapest call that does nothing.
            _thread.start_new_thread(self._keep_draining, ())

    def drain(self) -> None:
        io.BufferedWriter.flush(self)

    def _keep_draining(self) -> None:
        while not self.closed:
            sleep(0.02)
            self.drain()


class Scene:
    """What `arrange` set up."""

    root: str
    output: Output
    text: io.TextIOWrapper


def arrange(root: str, origins: Origins, preload: tuple[str, ...]) -> None:
    """Sets up imports, built-ins and streams, once for all children of this interpreter."""
    Scene.root = root
    install()
    if origins:
        sys.meta_path.append(_Packages(origins))
    for name in (*_CHEAP_MODULES, *preload):
        import_module(name)
    for name in [name for name in sys.modules if name.startswith("grader.")]:
        del sys.modules[name]
    del sys.argv[1:]
    site.setquit()
    site.sethelper()
    os.cpu_count = lambda: _CORES
    if hasattr(os, "process_cpu_count"):
        os.process_cpu_count = os.cpu_count

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Scene.output = Output(io.FileIO(1, "w", closefd=False))
    text = Scene.text = io.TextIOWrapper(
        Scene.output, "utf-8", "backslashreplace", "\n", True, True
    )
    sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = text  # type: ignore[misc]
