"""Turns a program's sources into an executable. Every tool is confined like a child."""

import json
import posixpath
import shutil
from collections.abc import Sequence
from functools import cached_property
from importlib.resources import files as package_files
from pathlib import Path

from grader.execution.model import Console, Limits, Outcome, Program, Run, Stop
from grader.execution.reply import Failure
from grader.execution.sandbox import Sandbox
from grader.languages.c.diagnostics import as_reply, compile_error, failure, link_error, own_places
from grader.languages.c.linking import SeveralFiles, Unit, needed_units, read_unit
from grader.languages.c.process import run_to_end
from grader.languages.c.reader import CPP_SOURCES, CReader, suffix_of
from grader.languages.c.toolchain import STANDARD, Toolchain
from grader.text import stem_of, words_in

# With a console, enough is kept of a long list of symbols.
_RUN = Run((), Limits(time=20, memory=1024, output=2), shown=True, console=Console(""))
_OURS = ".grader"
"""In the scratch folder. No submission has a name that starts with a dot."""
_EXECUTABLE = f"{_OURS}/program"
_NO_MAIN = Outcome(Stop.ENDED, json.dumps({"values": [], "absent": True}))
_MAX_UNITS = 60
# Unoptimised, as in a beginner's editor: an optimiser removes faults, and moves lines.
_FLAGS = (
    "-O0",
    "-gdwarf-4",
    "-g1",
    "-w",
    "-fPIE",
    "-fsigned-char",
    "-pthread",
    "-D_DEFAULT_SOURCE",
)
# Older compilers only warn of these.
_TOLERATED = (
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "return-mismatch",
    "return-type",
    "narrowing",
    "register",
)
# The first keeps a mark from depending on chance. The second makes a huge array a stack overflow.
_IF_KNOWN = ("-ftrivial-auto-var-init=zero", "-fstack-clash-protection", "-fno-unreachable-traps")


class Compiler:
    def __init__(self, toolchain: Toolchain, sandbox: Sandbox) -> None:
        self._toolchain = toolchain
        self._sandbox = sandbox
        self._root = Path(sandbox.scratch.root)

    def build(self, files: dict[str, bytes], entry: str) -> bytes | Outcome:
        """Returns the executable, or the outcome of every run if there is none."""
        # The library of Windows spells `%lld` as `%I64d`, which ours takes for a width.
        respelt = {path: data.replace(b"%I64", b"%ll") for path, data in files.items()}
        self._lay_out(respelt | self._support)
        try:
            built = self._build(files, entry)
        except SeveralFiles as error:
            built = failure("SeveralFiles", str(error))
        except OSError as error:  # As an outcome it is kept, and not tried again for each case.
            return Outcome(Stop.FAILED, printed=str(error))
        return Outcome(Stop.UNCOMPILED, as_reply(built)) if isinstance(built, Failure) else built

    def places(
        self, executable: bytes, addresses: Sequence[str], files: dict[str, bytes]
    ) -> list[tuple[str, int]]:
        """Returns the lines of the files at these addresses, if a tool is there to tell."""
        if not (addresses and shutil.which("addr2line", path=self._toolchain.path)):
            return []
        self._lay_out({_EXECUTABLE: executable})
        return own_places(self._tool("addr2line", "-e", _EXECUTABLE, *addresses).printed, files)

    def _build(self, files: dict[str, bytes], entry: str) -> bytes | Outcome | Failure:
        first = self._compile(entry, f"{_OURS}/entry.o", files)
        if isinstance(first, Failure):
            if not first.frames:  # Nothing shows that the fault is in the student's code.
                raise OSError(f"the compiler failed: {first.text[:300]}")
            return first
        included = _included(files, entry)
        suffixes = (".c", *CPP_SOURCES) if self._toolchain.is_cpp else (".c",)
        others = [path for path in files if suffix_of(path) in suffixes and path != entry]
        others.sort(key=lambda path: posixpath.dirname(path) != posixpath.dirname(entry))
        compiled: dict[str, Unit | Failure] = {}
        # The other files are mostly other tasks, so they are compiled only if something lacks.
        for paths in ([path for path in others if stem_of(path) in included], others):
            for path in (path for path in paths[:_MAX_UNITS] if path not in compiled):
                compiled[path] = self._compile(path, f"{_OURS}/{len(compiled)}.o", files)
            units = [each for each in compiled.values() if isinstance(each, Unit)]
            needed = needed_units(first, units, included, files)
            built = self._link(needed, files) if any(u.has_main for u in needed) else _NO_MAIN
            if isinstance(built, bytes):
                return built
            unlinked = built
        return _broken_helper(unlinked, compiled, files, entry) or unlinked

    def _compile(self, path: str, output: str, files: dict[str, bytes]) -> Unit | Failure:
        """Returns the unit or its error. Further tries allow what other compilers do."""
        is_cpp = suffix_of(path) in CPP_SOURCES
        language, dialect = ("c++", "gnu++") if is_cpp else ("c", "gnu")
        command = [*self._flags, "-x", language, "-c", f"./{path}", "-o", output, "-I."]
        command += [f"-I./{folder}" for folder in _header_folders(files)]
        command += [] if is_cpp else ["-include", f"{_OURS}/gets.h"]
        # Unoptimised, a C function that is only `inline` is defined nowhere. Headers mean that.
        headers = (data for name, data in files.items() if not CReader().may_be_entry(name))
        command += (
            [] if is_cpp or any(b"inline" in each for each in headers) else ["-fgnu89-inline"]
        )
        strict = self._compiler(*command, f"-std={dialect}{STANDARD}")
        if strict.status:
            for more in _other_ways(is_cpp, "must return" in strict.reply):
                if not (lenient := self._compiler(*command, *more)).status:
                    break
            else:
                # What the last try still refuses is the real error, unless that try caused it.
                error = compile_error(lenient.reply, files)
                is_own = error.frames and error.frames[0] in own_places(strict.reply, files)
                return error if is_own else compile_error(strict.reply, files)
        listed = self._tool("nm", "-P", "-g", output)
        if listed.status:
            raise OSError(f"nm failed: {listed.reply[:300]}")
        return read_unit(path, output, listed.printed)

    def _link(self, units: list[Unit], files: dict[str, bytes]) -> bytes | Failure:
        ours = [name for name in self._support if name.endswith(".o")]
        objects = [*ours, *(unit.object for unit in units)]
        linked = self._compiler(*objects, "-o", _EXECUTABLE, "-pie", "-pthread", "-lm", "-ldl")
        if linked.status:
            return link_error(linked.reply, files)
        return (self._root / _EXECUTABLE).read_bytes()

    @cached_property
    def _flags(self) -> list[str]:
        empty = ("-Werror", "-fsyntax-only", "-x", "c", "-")
        known = [flag for flag in _IF_KNOWN if not self._compiler(flag, *empty).status]
        here = f"-fdebug-prefix-map={self._root}=."
        return [*_FLAGS, *known, here, "-fcommon", *(f"-Wno-{name}" for name in _TOLERATED)]

    @cached_property
    def _support(self) -> dict[str, bytes]:
        """Our files for every build: the headers, and the objects to link."""
        self._sandbox.check(self._toolchain.readable)
        inside = package_files(__package__) / "inside"
        ours = {f"{_OURS}/{file.name}": file.read_bytes() for file in inside.iterdir()}
        self._lay_out(ours)
        support = {name: data for name, data in ours.items() if name.endswith(".h")}
        sources = {"console.c": "c", "crashes.c": "c"}
        sources |= {"streams.cpp": "c++"} if self._toolchain.is_cpp else {}
        for name, language in sources.items():
            source, output = f"{_OURS}/{name}", f"{_OURS}/{name}.o"
            built = self._compiler("-O1", "-fPIE", "-x", language, "-c", source, "-o", output)
            if built.status:
                raise OSError(f"{self._toolchain.compiler} does not work: {built.reply[:500]}")
            support[output] = (self._root / output).read_bytes()
        return support

    def _lay_out(self, files: dict[str, bytes]) -> None:
        self._sandbox.scratch.prepare(Program(files, entry="", language=""), _RUN)

    def _compiler(self, *arguments: str) -> Outcome:
        return self._tool(self._toolchain.compiler, *arguments)

    def _tool(self, *command: str) -> Outcome:
        toolchain = self._toolchain
        outcome = run_to_end(self._sandbox, [*command], toolchain.readable, _RUN, toolchain.path)
        if outcome.stop is not Stop.ENDED:
            raise OSError(f"the compiler passed its limit: {outcome.stop}")
        return outcome


def _other_ways(is_cpp: bool, has_void_main: bool) -> list[list[str]]:
    """Returns the flags of each further try: an older standard, then a newer one with headers."""
    lenient = ["-include", f"{_OURS}/lenient.h", *["-DVOID_MAIN"] * (is_cpp and has_void_main)]
    older = [["-std=gnu++14", "-DGRADER_NO_HEADERS", *lenient]] if is_cpp else []
    return [*older, ["-std=gnu++2a" if is_cpp else "-std=gnu2x", *lenient]]


def _included(files: dict[str, bytes], entry: str) -> set[str]:
    """Returns the stems of the files that the entry includes, that those include, and so on."""
    stems = [stem_of(entry)]
    for stem in stems:
        for data in (data for path, data in files.items() if stem_of(path) == stem):
            stems += CReader().used_names(data.decode(errors="replace")).difference(stems)
    return set(stems[1:])


def _header_folders(files: dict[str, bytes]) -> list[str]:
    """Returns the folders that an editor's project might search, such as `include`."""
    headers = (path for path in files if not CReader().may_be_entry(path))
    return sorted({posixpath.dirname(path) for path in headers})[:_MAX_UNITS]


def _broken_helper(
    unlinked: Outcome | Failure,
    compiled: dict[str, Unit | Failure],
    files: dict[str, bytes],
    entry: str,
) -> Failure | None:
    """Returns the error of a file that may hold what the program lacks."""
    if isinstance(unlinked, Failure):
        lacking = unlinked.text.partition("`")[2].partition("(")[0]
        wanted = words_in(lacking)
    else:
        wanted = {"main", stem_of(entry)}
    for path, error in compiled.items():
        words = words_in(files[path].decode(errors="replace"))
        if isinstance(error, Failure) and wanted and wanted <= words:
            return error
    return None
