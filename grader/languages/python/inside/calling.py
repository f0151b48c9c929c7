"""Makes a run's calls on a loaded module, and notes in the reply how each went."""

import _operator

from grader.languages.python.inside.answers import Answer, Unfolded
from grader.languages.python.inside.failures import describe
from grader.languages.python.inside.trees import spelling
from grader.values import NotPlainData, encode
from grader.values.typed import described

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Manner = tuple[int, bool, str, str, bool]
"""`takes`, `by_reference`, `on`, `kept_as`, and whether an argument may name an object."""
Call = tuple[str, list[object], str | None, tuple[str, ...], dict[str, object], str, Manner]
"""The fields of `grader.execution.model.Call`, decoded. An operator has a role of its own."""
_TAKES_ANY = 0x04


def call_all(namespace: "dict[str, Any]", calls: list[Call], fed: bool, reply: "Any") -> None:
    objects: dict[type, object] = {}
    for name, arguments, _, aliases, keywords, role, manner in calls:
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
            _call_methods(namespace, {"$obj": value}, calls[1:], reply)
            return
        if not _note_answer(value, arguments, role, manner, reply):
            return


def _note_answer(value: object, arguments: "Any", role: str, manner: Manner, reply: "Any") -> bool:
    """Notes what a function returned, and returns whether that is an answer."""
    encoder = _encoder(manner)
    try:
        try:
            data = encode(described(value)) if role == "maker" else encoder.data(value)
        finally:  # Only now has a generator done its work.
            if role == "watched":
                reply["arguments"] = [Answer().data(each) for each in arguments]
    except NotPlainData as error:
        reply["not_plain"] = error.args
    except BaseException as error:
        if manner[0] or type(error) is not RecursionError:
            reply.update(failure=describe(error), yielded=getattr(encoder, "yielded", None))
        else:
            reply["not_plain"] = ("nesting", "")
    else:
        reply["values"].append(data)
        return True
    return False


def _encoder(manner: Manner, subject: type | None = None) -> Answer:
    return Unfolded(*manner[:2], subject) if manner[0] else Answer()


def _call_methods(
    namespace: "dict[str, Any]", objects: dict[str, object], calls: list[Call], reply: "Any"
) -> None:
    for step, (name, arguments, *_, role, manner) in enumerate(calls, 1):
        _, _, on, kept_as, passes_objects = manner
        subject, is_operator = objects[f"${on or 'obj'}"], role == "operator"
        if not (is_operator or name in (namespace if role == "new" else dir(subject))):
            reply["absent"] = True
            return
        arguments = _with_objects(arguments, objects) if passes_objects else arguments
        data, has_returned = None, False
        try:
            if is_operator:
                value = getattr(_operator, name)(subject, *arguments)
            else:
                member = namespace[name] if role == "new" else getattr(subject, name)
                value = member(*arguments) if arguments or callable(member) else member
            has_returned = True
            objects |= {f"${kept_as}": value} if kept_as else {}
            if kept_as:
                data = None if role == "new" else value is not None
            else:
                data = _encoder(manner, None if name == "__iter__" else type(subject)).data(value)
        except NotPlainData:
            reply.setdefault("opaque", []).append(step)
        except BaseException as error:
            if not (has_returned or is_operator) and _note_misfit(error, reply):
                return
            reply.setdefault("raised", []).append((step, describe(error)))
        reply["values"].append(data)
        if kept_as and not has_returned:
            return


def _with_objects(value: "Any", objects: dict[str, object]) -> "Any":
    """Returns a value with each `$name` replaced. A list without any stays the very same."""
    if type(value) is not list:
        return objects.get(value, value) if type(value) is str else value
    items = [_with_objects(each, objects) for each in value]
    return items if any(map(_operator.is_not, items, value)) else value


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
