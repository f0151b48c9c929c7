"""Makes a run's calls on a loaded module, and notes in the reply how each went."""

from grader.languages.python.inside.compiling import spelling
from grader.languages.python.inside.failures import describe
from grader.values import NotPlainData, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Call = tuple[str, list[object], str | None, tuple[str, ...], dict[str, object], str]
"""The fields of `grader.execution.model.Call`, decoded."""
_TAKES_ANY = 0x04


def call_all(namespace: "dict[str, Any]", calls: list[Call], fed: bool, reply: "Any") -> None:
    for name, arguments, _, aliases, keywords, role in calls:
        if name not in namespace and aliases:
            known = {spelling(each): each for each in namespace if callable(namespace[each])}
            name = next((known[each] for each in map(spelling, aliases) if each in known), name)
        if name not in namespace or not callable(namespace[name]):
            reply["absent"] = True
            return
        function = namespace[name]
        if fed:
            arguments = [] if _takes_nothing(function) else arguments
            reply["called"] = (name, len(arguments))
        try:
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
            reply["values"].append(encode(value))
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


def _takes_nothing(function: "Any") -> bool:
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    return code is not None and code.co_argcount == 0 and not code.co_flags & _TAKES_ANY
