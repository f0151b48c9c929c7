"""What a child does: load the student's module, make the calls, and hand back plain data."""

import marshal
import os
import sys
from json import JSONDecoder, JSONEncoder

from grader.execution.python.inside.compiling import compile_module
from grader.execution.python.inside.failures import describe
from grader.execution.python.inside.surroundings import Scene
from grader.values import MAX_BYTES, NotPlainData, decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

READY = b"ready "
"""Written before any student code runs. Without it, a failure is the grader's own."""

_to_json = JSONEncoder(check_circular=False, separators=(",", ":")).encode
_from_json = JSONDecoder().raw_decode
_Call = tuple[str, str, str | None]


def answer(request: bytes, channel: int) -> None:
    kind, *details = marshal.loads(request)
    pid = os.getpid()
    reply = compile_module(Scene.root, *details) if kind == "compile" else _run(*details)
    if os.getpid() != pid:
        os._exit(0)  # The student forked, and only the first process answers.
    _flush()
    text = _to_json(reply)
    if len(text) > MAX_BYTES:
        text = _to_json({"values": [], "not_plain": ("size", "")})
    data = memoryview(text.encode() + b"\n")
    while data:
        data = data[os.write(channel, data) :]


def _run(module: bytes, calls: list[_Call]) -> "dict[str, Any]":
    # Before loading, as the student's files may hide the modules that this needs.
    prepared = [(function, _arguments(args, seed)) for function, args, seed in calls]
    reply: dict[str, Any] = {"values": []}
    try:
        namespace = _load(reply, *marshal.loads(module))
    except BaseException as error:
        return reply | {"failure": describe(error, Scene.root), "loading": True}
    for function, arguments in prepared:
        if not callable(namespace.get(function)):
            return reply | {"absent": True}
        try:
            value = namespace[function](*arguments)
        except BaseException as error:
            return reply | {"failure": _describe_call(error)}
        try:
            reply["values"].append(_encode(value))
        except NotPlainData as error:
            return reply | {"not_plain": (error.reason, error.name[:100])}
    return reply


def _arguments(args: str, seed: str | None) -> list[object]:
    arguments: list[object] = decode(_from_json(args)[0])
    if seed is not None:
        from random import Random

        arguments.insert(0, Random(seed))
    return arguments


def _load(
    reply: "dict[str, Any]", folder: str, file: str, code: bytes, hiding: list[str]
) -> "dict[str, Any]":
    directory = f"{Scene.root}/{folder}" if folder else Scene.root
    if folder:
        os.chdir(directory)
    for name in hiding:
        sys.modules.pop(name, None)
    sys.path.insert(0, directory)
    sys.argv = [file]
    name = file.partition(".")[0]
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = f"{directory}/{file}"
    namespace = module.__dict__
    head, *rest = marshal.loads(code)
    exec(head, namespace)
    for statement in rest:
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


def _encode(value: object) -> object:
    try:
        return encode(value)
    except RecursionError:
        raise NotPlainData("nesting") from None


def _flush() -> None:
    try:
        if sys.stdout is not sys.__stdout__:
            sys.stdout.flush()
        Scene.output.drain()
    except BaseException:
        pass  # The student closed or replaced the stream.
