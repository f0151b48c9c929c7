"""One side of the conversation. While it waits for a reply, it serves the other's requests."""

import copy
from _thread import RLock
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from grader.languages.python.bridge.codec import Codec
from grader.languages.python.bridge.standins import connect
from grader.languages.python.bridge.wire import Wire

RETURN, RAISE = "return", "raise"
_TROUBLES = {each.__name__: each for each in (MemoryError, RecursionError)}
"""In place of a message, the other side may name what kept it from making one."""


class Peer(Codec):
    def __init__(self, wire: Wire, first_key: int, packages: frozenset[str]) -> None:
        super().__init__(first_key, packages)
        self.actions: dict[str, Callable[..., Any]] = {}
        """What the other side may ask for."""
        self.lock = RLock()
        self._wire = wire
        self.is_busy = False
        """Whether a message is half read on one side. Building a set may ask for a hash."""
        connect(self)

    def give_up(self, error: Exception) -> NoReturn:
        """Ends this process, as the conversation cannot go on."""
        raise NotImplementedError

    def extras(self, error: BaseException | None) -> dict[str, Any]:
        """Returns what goes along with the next message, as JSON data."""
        return {}

    def take_extras(self, extras: dict[str, Any], error: BaseException | None) -> None:
        """Acts on what came along with a message."""

    def request(self, action: str, *arguments: Any) -> Any:
        __tracebackhide__ = True
        with self.lock:
            was_busy = self.is_busy
            try:
                self.send(action, arguments)
                while True:
                    action, values = self.receive()
                    if action == RETURN:
                        return values[0]
                    if action == RAISE:
                        raise values[0]
                    self.send(*self.serve(action, values))
                    del values
            finally:
                self.is_busy = was_busy

    def attribute(self, stand_in: Any, name: str) -> Any:
        return self.request("get", stand_in, name)

    def call(self, stand_in: Any, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        return self.request("call", stand_in, tuple(keywords.items()), *arguments)

    def method(self, owner: type, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        return self.request("method", owner, name, tuple(keywords.items()), *arguments)

    def serve(self, action: str, values: list[Any]) -> tuple[str, Sequence[Any]]:
        try:
            return RETURN, (self.actions[action](*values),)
        except BaseException as error:
            return RAISE, (error,)

    def send(self, action: str, values: Sequence[Any]) -> None:
        try:
            data = self.encode_all(values)
            changed, dropped = ([], []) if self.is_busy else self.shared.news(self.encode_all)
            extras = self.extras(values[0] if action == RAISE else None)
            self._wire.send([action, data, changed, dropped, extras, self.is_busy])
        except Exception as error:
            self.give_up(error)

    def receive(self) -> tuple[str, list[Any]]:
        was_busy, self.is_busy = self.is_busy, True
        try:
            if type(message := self._wire.receive()) is str:
                raise _TROUBLES.get(message, ValueError)
            action, data, changed, dropped, extras, is_busy = message
            values = self.decode_all(data)
            for key, contents in changed:
                self.shared.fill(key, self.decode_all(contents))
            for key in dropped:
                self.shared.drop(key)
            is_reply = action in (RETURN, RAISE)
            if is_reply and (len(values) != 1 or (action == RAISE and not is_error(values[0]))):
                raise ValueError("no reply")
        except BaseException as error:
            self.give_up(error if isinstance(error, Exception) else ValueError())
        self.is_busy = was_busy if is_reply else bool(is_busy)
        self.take_extras(extras, values[0] if action == RAISE else None)
        return str(action), values


def is_error(value: object) -> bool:
    return issubclass(type(value), BaseException)


def bound(owner: type, name: str, subject: object) -> Any:
    """Returns a method as that class defines it, for one of its instances."""
    member = vars(owner)[name]
    bind = getattr(type(member), "__get__", None)
    return bind(member, subject, type(subject)) if bind else member


OPEN_ACTIONS: dict[str, Any] = {
    "get": getattr,
    "set": setattr,
    "delete": delattr,
    "dir": dir,
    "call": lambda function, keywords, *given: function(*given, **dict(keywords)),
    "method": lambda owner, name, keywords, own, *given: bound(owner, name, own)(
        *given, **dict(keywords)
    ),
    "copy": lambda value, is_deep: (copy.deepcopy if is_deep else copy.copy)(value),
    "members": tuple,
}
"""What a side that has nothing to hide does with its objects, when the other side asks."""
