"""Makes a run's calls on a loaded module, and notes in the reply how each went."""

from grader.languages.python.inside.compiling import spelling
from grader.languages.python.inside.failures import describe
from grader.values import NotPlainData, encode
from grader.values.typed import described

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Call = tuple[str, list[object], str | None, tuple[str, ...], dict[str, object], str]
"""The fields of `grader.execution.model.Call`, decoded."""
_TAKES_ANY = 0x04


def call_all(namespace: "dict[str, Any]", calls: list[Call], fed: bool, reply: "Any") -> None:
    objects: dict[type, object] = {}
    for name, arguments, _, aliases, keywords, role in calls:
        if name not in namespace and aliases:
            known = {spelling(each): each for each in namespace if callable(namespace[each])}
            name = next((known[each] for each in map(spelling, aliases) if each in known), name)
        function: Any = namespace.get(name)
        owner = _owner(namespace, (name, *aliases)) if fed and not callable(function) else None
        if not (owner or callable(function)):
            reply["absent"] = True
            return
        try:
            if fed:
                name = owner[1] if owner else name
                reply["called"] = (name, len(arguments))
                function = _method(objects, *owner, arguments) if owner else function
                if _takes_nothing(function):
                    arguments = []
                    reply["called"] = (name, 0)
            value = function(*arguments, **keywords)
        except BaseException as error:
            if not _note_misfit(error, reply) and role == "new":
                reply.update(values=[None], raised=[(0, describe(error))])
            else:
                reply["failure"] = describe(error)
            return
        if role == "new":
            reply["values"].append(None)
            _call_methods(value, calls[1:], reply)
            return
        try:
            if role == "watched":
                reply["arguments"] = [encode(each) for each in arguments]
            reply["values"].append(encode(described(value) if role == "maker" else value))
        except (NotPlainData, RecursionError) as error:
            reply["not_plain"] = error.args if type(error) is NotPlainData else ("nesting", "")
            return


def _call_methods(subject: object, calls: list[Call], reply: "Any") -> None:
    for step, (name, arguments, *_) in enumerate(calls, 1):
        if name not in dir(subject):
            reply["absent"] = True
            return
        value = None
        try:
            member = getattr(subject, name)
            value = encode(member(*arguments) if arguments or callable(member) else member)
        except NotPlainData:
            reply.setdefault("opaque", []).append(step)
        except BaseException as error:
            if _note_misfit(error, reply):
                return
            reply.setdefault("raised", []).append((step, describe(error)))
        reply["values"].append(value)


def _note_misfit(error: BaseException, reply: "Any") -> bool:
    """Notes and returns whether the call did not fit: no student's line raised the TypeError."""
    if isinstance(error, TypeError) and not describe(error)["frames"]:
        reply["misfit"] = True
    return "misfit" in reply


def _owner(namespace: "dict[str, Any]", names: tuple[str, ...]) -> tuple[type, str] | None:
    """Returns a class of the module's own that has a method of one of the names, and that name."""
    classes = [each for each in namespace.values() if isinstance(each, type)]
    own = [each for each in classes if each.__module__ == namespace["__name__"]]
    methods = {spelling(name): (each, name) for each in own for name in dir(each)}
    return next((methods[each] for each in map(spelling, names) if each in methods), None)


def _method(objects: dict[type, object], owner: type, name: str, arguments: list[object]) -> "Any":
    """Returns a method of the class's one object, whose constructor may take the arguments."""
    if owner not in objects:
        maker: Any = owner.__init__  # type: ignore[misc]
        count = maker.__code__.co_argcount - 1 if hasattr(maker, "__code__") else 0
        is_needed = count and not arguments and not maker.__defaults__
        objects[owner] = owner(*(["input.txt"] if is_needed else arguments)[:count])
    return getattr(objects[owner], name)


def _takes_nothing(function: "Any") -> bool:
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    bound = hasattr(function, "__self__")
    return code is not None and code.co_argcount == bound and not code.co_flags & _TAKES_ANY
