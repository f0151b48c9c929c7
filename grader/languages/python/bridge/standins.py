"""Classes and objects that stand in for those of the other side, and pass on what is done to them.

A stand-in class is a real class with the same bases, so `isinstance` and `except` need no message.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
COMPARING = frozenset(f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge", "contains"))
OPERATORS = COMPARING | {f"__{p}{name}__" for name in _ARITHMETIC.split() for p in ("", "r", "i")}
_OTHERS = """
    call get set delete len iter next reversed getitem setitem delitem enter exit hash bool repr str
    format bytes int float complex index round trunc floor ceil neg pos abs invert fspath
    await aiter anext aenter aexit
"""
SPECIAL = OPERATORS | {f"__{name}__" for name in _OTHERS.split()}
"""The methods that Python calls by itself."""
_READ = """
    name qualname module doc dict annotations slots defaults kwdefaults code wrapped func self file
    all version author members dataclass_fields dataclass_params abstractmethods isabstractmethod
    match_args signature init post_init
"""
# Never any name: through `__array_interface__`, numpy would read our memory at a given address.
_THEIRS = frozenset(f"__{name}__" for name in _READ.split())
_CLASS_KEEPS = ("__name__", "__qualname__", "__module__")
_EXCEPTION_KEEPS = ("args", "with_traceback", "add_note")
_own = type.__getattribute__


class Link(Protocol):
    """The peer, as far as a stand-in needs it."""

    def request(self, action: str, *arguments: Any) -> Any: ...

    def attribute(self, stand_in: Any, name: str) -> Any: ...

    def call(self, stand_in: Any, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any: ...

    def method(self, owner: type, name: str, /, *arguments: Any, **keywords: Any) -> Any: ...


link: Link


def connect(peer: Link) -> None:
    """Names this process's one peer."""
    global link
    link = peer


def is_theirs(name: str) -> bool:
    """Returns whether an attribute of this name is the other side's. The rest is Python's."""
    return not (name.startswith("__") and name.endswith("__")) or name in _THEIRS


class StandInType(type):
    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        """Has the other side make the class, if a class statement extends a stand-in."""
        if "__real__" in members:
            return super().__new__(cls, name, bases, members)
        cell = members.pop("__classcell__", None)
        members.pop("__classdictcell__", None)
        made = link.request("extend", name, bases, tuple(members.items()))
        if cell:
            cell.cell_contents = made
        return made

    def __init__(cls, *_: object) -> None:
        pass

    def mro(cls) -> list[type]:
        """Adds bases such as Enum, which could not be given: they have a metaclass of their own."""
        *ours, root = type.mro(cls)
        real = (vars_of(each).get("__real__") for each in ours)
        return [
            *ours,
            *(e for e in real if e and e.__module__ in _MIXED_IN and e not in ours),
            root,
        ]

    def __call__(cls, /, *arguments: Any, **keywords: Any) -> Any:
        return link.call(cls, arguments, keywords)

    def __getattribute__(cls, name: str) -> Any:
        if name in SPECIAL or name == "__init__":
            owner = next((e for e in _own(cls, "__mro__") if _defines(e, name)), None)
            if owner and not isinstance(owner, StandInType):
                return getattr(owner, name)  # So that a test can tell that it is inherited.
        elif not is_theirs(name) or name in _CLASS_KEEPS or name == "mro":
            return _own(cls, name)
        return link.attribute(cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        link.request("set", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        link.request("delete", cls, name)

    def __dir__(cls) -> Any:
        return link.request("dir", cls)


class _EnumType(StandInType):
    def __iter__(cls) -> Any:
        return iter(link.request("members", cls))

    def __len__(cls) -> int:
        return len(link.request("members", cls))

    def __bool__(cls) -> bool:
        return True

    def __getitem__(cls, name: str) -> Any:
        return cls.__members__[name]


_MIXED_IN = ("enum", "abc", "collections.abc", "numbers", "typing")


def vars_of(cls: type) -> Any:
    return _own(cls, "__dict__")


def _defines(cls: type, name: str) -> bool:
    return cls is not StandIn and name in vars_of(cls)


class StandIn:
    """The last base of each stand-in class."""

    def __init_subclass__(cls) -> None:
        pass

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":  # So that a generator, say, is known as one.
            return vars_of(type(self)).get("__real__") or type(self)
        is_kept = name in _EXCEPTION_KEEPS and issubclass(type(self), BaseException)
        if is_theirs(name) and not is_kept:
            return link.attribute(self, name)
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if is_theirs(name):
            link.request("set", self, name, value)
        else:
            object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        link.request("delete", self, name)

    def __dir__(self) -> Any:
        return link.request("dir", self)

    def __copy__(self) -> Any:
        return link.request("copy", self, False)

    def __deepcopy__(self, memo: object) -> Any:
        return link.request("copy", self, True)

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("an object of the other process cannot be pickled")


_FOR_ALL = ("__getattribute__", "__setattr__", "__delattr__", "__dir__", "__reduce_ex__")


def stand_in_class(
    names: tuple[str, str],
    bases: Sequence[type],
    methods: Sequence[str],
    *,
    real: type | None,
    is_enum: bool,
    is_unhashable: bool,
) -> type:
    """Returns a class with this module and name. `real` is our own library's class of that name."""
    made: list[type] = []
    if real and real.__module__ in _MIXED_IN:  # Or its `==` would run here, on their word.
        methods = [*methods, *(n for n, each in vars(real).items() if n in SPECIAL and each)]
    # Ours come first, as a built-in base has its own.
    members: dict[str, Any] = {name: vars(StandIn)[name] for name in _FOR_ALL}
    members |= {name: _passing_on(made, name) for name in methods if can_pass_on(name)}
    members |= {"__hash__": None} if is_unhashable else {}
    members |= {"__module__": names[0], "__qualname__": names[1], "__real__": real}
    bases = [each for each in bases if each is not object]
    bases += [] if any(isinstance(each, StandInType) for each in bases) else [StandIn]
    maker = _EnumType if is_enum else StandInType
    made.append(maker(names[1].rpartition(".")[2], tuple(bases), members))
    return made[0]


def can_pass_on(name: str) -> bool:
    is_plain = not name.startswith("__") and name not in (*_EXCEPTION_KEEPS, "mro")
    return name in SPECIAL or name == "__init__" or is_plain


def _passing_on(owner: list[type], name: str) -> Callable[..., Any]:
    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        __tracebackhide__ = True
        if name == "__call__":
            return link.call(self, arguments, keywords)
        return link.method(owner[0], name, self, *arguments, **keywords)

    return method
