"""What a child does: load the student's module, make the calls, and hand back plain data."""

import atexit
import gc
import io
import os
import sys
from json import encoder
from marshal import dumps, loads
from os import getpid, write

from grader.languages.python.inside.calling import Call, call_all
from grader.languages.python.inside.compiling import compile_module
from grader.languages.python.inside.failures import describe, report_if_stuck
from grader.languages.python.inside.feeding import start, was_read
from grader.languages.python.inside.keyboard import type_in
from grader.languages.python.inside.surroundings import Scene
from grader.values import MAX_BYTES
from grader.values.typed import in_child

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READY = b"ready "
"""Written before any student code runs. Without it, a failure is the grader's own."""

Module = tuple[str, str, str, bytes, tuple[str, ...]]
"""Folder, file, name, the compiled pieces, and the library's modules that its neighbours hide."""
Feed = tuple[str, str, tuple[str, ...], float]

_new_module = type(sys)
# What `json.dumps` builds anew for each call.
_to_json = encoder.c_make_encoder(  # type: ignore[attr-defined]
    None, None, encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)


def answer(request: "tuple[bool, Any]", channel: int) -> None:
    """Does what the request asks, and writes the reply to the descriptor as a line of JSON."""
    compiling, details = request
    pid = getpid()
    reply = compile_module(*details) if compiling else _run(*details)
    if getpid() != pid:
        os._exit(0)  # The student forked, and only the first process answers.
    try:
        if sys.stdout is not Scene.text:
            sys.stdout.flush()
        Scene.output.drain()
    except BaseException:
        pass  # The student closed or replaced the stream.
    data = ("".join(_to_json(reply, 0)) + "\n").encode()
    if len(data) > MAX_BYTES and not compiling:
        data = b'{"values":[],"not_plain":["size",""]}\n'
    while data:
        data = data[write(channel, data) :]


def rehearse() -> None:
    """Fills the interpreter's caches once, which each child would do by copying pages."""
    code = dumps([compile("def echo(value): return value", "", "exec")])
    module = (Scene.root, "", "rehearsal", code, ())
    request = dumps((False, (module, [("echo", [1], None, (), {}, "plain")], None, None)))
    sink = os.open(os.devnull, os.O_WRONLY)
    for _ in range(100):
        answer(loads(request), sink)
        del sys.path[0], sys.modules["rehearsal"]
    os.close(sink)


def _run(
    module: Module,
    calls: list[Call],
    feed: Feed | None,
    typed: tuple[str, str] | None,
    sampled_from: float = 0,
) -> "dict[str, Any]":
    shared: dict[int, object] = {}
    for number, (name, arguments, seed, aliases, keywords, role) in enumerate(calls):
        arguments = in_child(arguments, shared)
        calls[number] = (name, arguments, seed, aliases, in_child(keywords, shared), role)
        if seed is not None:  # Before loading, as a neighbour may hide `random`.
            from random import Random

            arguments.insert(0, Random(seed))
    if module[0] != Scene.root:
        os.chdir(module[0])
    reply: dict[str, Any] = {"values": []}
    if typed:
        type_in(*typed)
    if feed:
        start(Scene.root, *feed[:3])
    if sampled_from:
        report_if_stuck(sampled_from, 200)
    if module[2] == "__main__":
        if feed and not sampled_from:
            report_if_stuck(feed[3])
        _run_script(module, calls[0][1], reply)
    else:
        try:
            namespace = _load(module, reply)
        except BaseException as error:
            reply.update(failure=describe(error), loading=True)
        else:
            call_all(namespace, calls, bool(feed), reply)
    if typed:
        _flush_open_files()
    if feed and was_read():
        reply["read"] = True
    return reply


def _run_script(module: Module, words: "list[Any]", reply: "dict[str, Any]") -> None:
    sys.argv[1:] = words
    try:
        _load(module, reply)
    except BaseException as error:
        if not isinstance(error, SystemExit) or error.code:
            reply["failure"] = describe(error)
            return
    # What Python does when a script reaches its end.
    getattr(sys.modules.get("threading"), "_shutdown", int)()
    atexit._run_exitfuncs()
    reply["values"].append(None)


def _flush_open_files() -> None:
    """Flushes all files, as Python does at its end. A child does not get that far."""
    for each in gc.get_objects():
        if isinstance(each, io.TextIOWrapper | io.BufferedWriter) and each is not Scene.text:
            try:  # noqa: SIM105 (contextlib would slow every fork)
                each.flush()
            except (ValueError, OSError):
                pass


def _load(source: Module, reply: "dict[str, Any]") -> "dict[str, Any]":
    folder, file, name, code, hidden = source
    for library in hidden:
        sys.modules.pop(library, None)
    sys.path.insert(0, folder)
    sys.argv[0] = file
    module = sys.modules[name] = _new_module(name)
    namespace = module.__dict__
    namespace["__file__"] = file
    namespace["__package__"], namespace["__path__"] = name, [folder]  # For `from .helper import`.
    pieces = loads(code)
    exec(pieces[0], namespace)
    for statement in pieces[1:]:
        try:
            exec(statement, namespace)
        except MemoryError:
            raise
        except BaseException as error:
            reply.setdefault("skipped", describe(error))
    return namespace
