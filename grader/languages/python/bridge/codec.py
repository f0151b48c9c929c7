"""Turns values into JSON data and back: as copies, as shared containers, or as numbered handles."""

import sys
from collections.abc import Callable
from enum import EnumType
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from grader.languages.python.bridge.containers import BASES, SORTS, Shared, sort_name
from grader.languages.python.bridge.copies import FORMS, SCALARS, form_name
from grader.languages.python.bridge.standins import SPECIAL, can_pass_on, stand_in_class, vars_of

_COPIED: dict[type, Callable[[Any], Any]] = {
    int: int.__index__,
    float: float.__float__,
    str: str.__str__,
    bytes: lambda value: bytes(memoryview(value)),
    tuple: lambda value: tuple(tuple.__iter__(value)),
    frozenset: lambda value: frozenset(frozenset.__iter__(value)),
}
"""An instance of a subclass of these takes its value along, and so equals what that does."""
NAMED = (type, FunctionType, BuiltinFunctionType, ModuleType)
_ERROR_FIELDS = ("errno", "strerror", "filename", "name", "code", "value", "msg")


class Codec:
    """Each side says by a subclass what it takes for its own library's, and what it lends."""

    def __init__(self, first_key: int, packages: frozenset[str]) -> None:
        self.shared = Shared(first_key)
        self.libraries = sys.stdlib_module_names | packages
        self._lent: list[Any] = []
        self._numbers: dict[int, int] = {}
        """Of what we have lent, by its id."""
        self._stand_ins: dict[int, Any] = {}
        self._their_numbers: dict[int, int] = {}
        """Of each stand-in, by its id."""
        self._real_classes: dict[int, type] = {}

    def resolve(self, module: str, name: str) -> Any:
        """Returns our own library's thing that the other side names, or None."""
        raise NotImplementedError

    def can_be_used(self, real: type) -> bool:
        """Returns whether our own class may take the place of the other side's."""
        raise NotImplementedError

    def by_name(self, value: Any) -> tuple[str, str] | None:
        """Returns the module and name of a library's own class, function or module."""
        if isinstance(value, ModuleType):
            module, name = value.__name__, ""
        else:
            module, name = str(value.__module__), value.__qualname__
        is_there = module.partition(".")[0] in self.libraries and look_up(module, name) is value
        return (module, name) if is_there else None

    def lends(self, value: Any) -> Any:
        """Returns the data for a function, class or module that is not lent, or else None."""
        return None

    def is_stand_in(self, value: object) -> bool:
        return id(value) in self._their_numbers

    def is_lent(self, value: object) -> bool:
        return id(value) in self._numbers

    def encode(self, value: Any) -> Any:
        if (cls := type(value)) in SCALARS:
            return value
        if (number := self._their_numbers.get(id(value))) is not None:
            return ["yours", number]
        if (key := self.shared.key_of(value)) is not None:
            return ["shared", key]
        if name := sort_name(cls):
            return self._container(value, name, None)
        if name := form_name(cls):
            return ["copy", name, self.encode_all(FORMS[name].apart(value))]
        if issubclass(cls, NAMED) and (data := self.lends(value)):
            return data
        return ["class", self._class(value)] if issubclass(cls, type) else self._object(value)

    def encode_all(self, values: Any) -> list[Any]:
        is_flat = SCALARS.issuperset(map(type, values))
        return list(values) if is_flat else list(map(self.encode, values))

    def decode(self, data: Any) -> Any:
        if type(data) in SCALARS:
            return data
        match data:
            case ["yours", int(number)] if number >= 0:
                return self._lent[number]
            case ["mine", int(number)]:
                return self._stand_ins[number]
            case ["shared", int(key)]:
                return self.shared.get(key)
            case ["copy", str(name), list(parts)]:
                return FORMS[name].together(*self.decode_all(parts))
            case ["container", int(key), str(name), head, list(contents), owner]:
                return self._new_container(key, name, head, contents, owner)
            case ["class", described]:
                cls = self._known_class(described)
                return self._real_classes.get(id(cls), cls)
            case ["object", int(number), described, held]:
                return self._new_object(number, self._known_class(described), held)
            case ["named", str(module), str(name)] if found := self.resolve(module, name):
                return found
        raise ValueError("no value")

    def decode_all(self, data: list[Any]) -> list[Any]:
        return data if SCALARS.issuperset(map(type, data)) else list(map(self.decode, data))

    def _lend(self, value: Any) -> int:
        self._numbers[id(value)] = len(self._lent)
        self._lent.append(value)
        return len(self._lent) - 1

    def _container(self, value: Any, name: str, owner: Any) -> Any:
        head = self.encode(SORTS[name].head(value))
        key, contents = self.shared.offer(value, SORTS[name])
        return ["container", key, name, head, self.encode_all(contents), owner]

    def _object(self, value: Any) -> Any:
        if (number := self._numbers.get(id(value))) is not None:
            return ["mine", number]
        cls = type(value)
        described, bases = self._class(cls), type.mro(cls)
        if name := next((e.__name__ for e in bases if BASES.get(e.__name__) is e), None):
            return self._container(value, name, [self._lend(value), described])
        if issubclass(cls, BaseException):
            number = self._lend(value)
            fields = tuple((n, getattr(value, n)) for n in _ERROR_FIELDS if _has_field(cls, n))
            return ["object", number, described, self.encode((value.args, value.__cause__, fields))]
        held = self.encode(next((_COPIED[e](value) for e in bases if e in _COPIED), None))
        return ["object", self._lend(value), described, held]

    def _class(self, cls: type) -> Any:
        if (number := self._their_numbers.get(id(cls))) is not None:
            return ["yours", number]
        if (number := self._numbers.get(id(cls))) is not None:
            return ["mine", number]
        bases, members = [self._class(each) for each in cls.__bases__], vars(cls)
        methods = [n for n, each in members.items() if _is_method(n, each) and cls is not object]
        facts = {
            "names": (str(cls.__module__), cls.__qualname__),
            "library": cls.__module__ == "builtins" or self.by_name(cls) is not None,
            "enum": isinstance(cls, EnumType),
            "unhashable": members.get("__hash__", ...) is None,
        }
        return ["new", self._lend(cls), bases, methods, facts]

    def _known_class(self, described: Any) -> type:
        match described:
            case ["new", int(number), list(bases), list(methods), dict(facts)]:
                return self._new_class(number, bases, methods, facts)
            case ["mine" | "yours", _] if issubclass(type(cls := self.decode(described)), type):
                return cls  # type: ignore[no-any-return]
        raise ValueError("no class")

    def _new_class(self, number: int, bases: list[Any], methods: list[str], facts: Any) -> type:
        module, name = map(str, facts["names"])
        real = self.resolve(module, name) if facts["library"] else None
        real = real if issubclass(type(real), type) else None
        known = list(map(self._known_class, bases))
        if not all(map(self.is_stand_in, known)):
            raise ValueError("no class of ours may be extended")
        if real and (real is object or _can_be_a_base(real)) and self.can_be_used(real):
            known, methods = [real], []
        else:  # Its bases' stand-ins extend the real ones, or are replaced by them.
            known = [e if not self._is_only(e) else self._real_classes[id(e)] for e in known]
        options = {"is_enum": bool(facts["enum"]), "is_unhashable": bool(facts["unhashable"])}
        cls = stand_in_class((module, name), known, methods, real=real, **options)
        if real and self.can_be_used(real):
            self._real_classes[id(cls)] = real
        return self._adopt(number, cls)  # type: ignore[no-any-return]

    def _is_only(self, cls: type) -> bool:
        """Returns whether a stand-in class adds nothing to a real one that can be extended."""
        real = self._real_classes.get(id(cls))
        return real is not None and (real is object or _can_be_a_base(real))

    def _new_container(self, key: int, name: str, head: Any, items: list[Any], owner: Any) -> Any:
        cls = self._theirs(self._known_class(owner[1])) if owner else BASES.get(name)
        container = SORTS[name].empty(cls, self.decode(head))
        if owner:
            self._adopt(owner[0], container)
        self.shared.accept(key, container, SORTS[name])
        self.shared.fill(key, self.decode_all(items))
        return container

    def _new_object(self, number: int, cls: type, held: Any) -> Any:
        if issubclass(self._theirs(cls), BaseException):
            return self._new_error(number, self._real_classes.get(id(cls), cls), held)
        base: Any = next((each for each in type.mro(cls) if each in _COPIED), None)
        value = self.decode(held)
        made = base.__new__(cls, value) if base else object.__new__(cls)
        return self._adopt(number, made)

    def _new_error(self, number: int, cls: Any, held: Any) -> BaseException:
        builtin: Any = next(
            e for e in type.mro(cls) if e.__module__ == "builtins" and "__real__" not in vars_of(e)
        )
        is_group = issubclass(cls, BaseExceptionGroup)
        if not is_group:
            error = self._adopt(number, builtin.__new__(cls))
        arguments, cause, fields = self.decode(held)
        if is_group:
            error = self._adopt(number, builtin.__new__(cls, *arguments))
        if issubclass(builtin, UnicodeError | SyntaxError):
            builtin.__init__(error, *arguments)
        for name, value in (("args", arguments), ("__cause__", cause), *fields):
            if value is not None and name in ("args", "__cause__", *_ERROR_FIELDS):
                BaseException.__setattr__(error, name, value)
        return error  # type: ignore[no-any-return]

    def _theirs(self, cls: type) -> type:
        if not self.is_stand_in(cls):
            raise ValueError("no object of a class of ours may be made")
        return cls

    def _adopt(self, number: int, stand_in: Any) -> Any:
        if number in self._stand_ins:
            raise ValueError("a number is taken")
        self._stand_ins[number] = stand_in
        self._their_numbers[id(stand_in)] = number
        return stand_in


def look_up(module: str, name: str) -> Any:
    """Returns what a loaded module holds under a dotted name, or None. It imports nothing."""
    found: Any = sys.modules.get(module)
    for step in name.split(".") if name else ():
        found = getattr(found, "__dict__", {}).get(step)
    return found


def _can_be_a_base(real: type) -> bool:
    return issubclass(real, BaseException) or real in _COPIED or real in BASES.values()


def _has_field(cls: type, name: str) -> bool:
    return any(name in vars(each) for each in cls.__mro__ if each.__module__ == "builtins")


def _is_method(name: object, member: object) -> bool:
    if not (isinstance(name, str) and can_pass_on(name)):
        return False
    return member is not None if name in SPECIAL else isinstance(member, FunctionType)
