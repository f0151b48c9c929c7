"""What a child does: load the student's module, make the calls, and hand back plain data."""

import os
import sys
from json import encoder
from marshal import dumps, loads
from os import getpid, write

from grader.execution.python.inside.compiling import compile_module
from grader.execution.python.inside.failures import describe
from grader.execution.python.inside.surroundings import Scene
from grader.values import MAX_BYTES, NotPlainData, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READY = b"ready "
"""Written before any student code runs. Without it, a failure is the grader's own."""

Module = tuple[str, str, str, bytes, tuple[str, ...]]
"""Folder, file, name, the compiled pieces, and the library's modules that its neighbours hide."""
Call = tuple[str, list[object], str | None]

_new_module = type(sys)
# What `json.dumps` builds anew for each call.
_to_json = encoder.c_make_encoder(  # type: ignore[attr-defined]
    None, None, encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)


def answer(request: "tuple[bool, Any, Any]", channel: int) -> None:
    compiling, subject, calls = request
    pid = getpid()
    reply = compile_module(Scene.root, *subject) if compiling else _run(subject, calls)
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
    """Fill the interpreter's caches once, which each child would do by copying pages."""
    code = dumps([compile("def echo(value): return value", "", "exec")])
    request = dumps((False, (Scene.root, "", "rehearsal", code, ()), [("echo", [1], None)]))
    sink = os.open(os.devnull, os.O_WRONLY)
    for _ in range(100):
        answer(loads(request), sink)
        del sys.path[0], sys.modules["rehearsal"]
    os.close(sink)


def _run(module: Module, calls: list[Call]) -> "dict[str, Any]":
    for _, arguments, seed in calls:
        if seed is not None:  # Before loading, as a neighbour may hide `random`.
            from random import Random

            arguments.insert(0, Random(seed))
    answers: list[object] = []
    reply: dict[str, Any] = {"values": answers}
    try:
        namespace = _load(module, reply)
    except BaseException as error:
        return reply | {"failure": describe(error, Scene.root), "loading": True}
    for name, arguments, _ in calls:
        if name not in namespace or not callable(namespace[name]):
            return reply | {"absent": True}
        try:
            value = namespace[name](*arguments)
        except BaseException as error:
            return reply | {"failure": _describe_call(error)}
        try:
            answers.append(encode(value))
        except NotPlainData as error:
            return reply | {"not_plain": (error.reason, error.name[:100])}
        except RecursionError:
            return reply | {"not_plain": ("nesting", "")}
    return reply


def _load(source: Module, reply: "dict[str, Any]") -> "dict[str, Any]":
    folder, file, name, code, hidden = source
    if folder != Scene.root:
        os.chdir(folder)
    for library in hidden:
        sys.modules.pop(library, None)
    sys.path.insert(0, folder)
    sys.argv[0] = file
    module = sys.modules[name] = _new_module(name)
    namespace = module.__dict__
    namespace["__file__"] = file
    pieces = loads(code)
    exec(pieces[0], namespace)
    for statement in pieces[1:]:
        try:
            exec(statement, namespace)
        except MemoryError:
            raise
        except BaseException as error:
            reply.setdefault("skipped", describe(error, Scene.root))
    return namespace


def _describe_call(error: BaseException) -> dict[str, object]:
    failure = describe(error, Scene.root)
    called_wrongly = isinstance(error, TypeError) and not failure["frames"]
    return failure | {"kinds": ["TypeError", "Signature"]} if called_wrongly else failure
