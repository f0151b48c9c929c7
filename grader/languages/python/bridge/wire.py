"""Lines of JSON over two descriptors. A test may patch any library, so names are bound early."""

from io import BufferedReader, FileIO
from json import JSONDecoder, JSONEncoder
from os import write
from typing import Any

MAX_MESSAGE = 64 << 20
_to_json = JSONEncoder(check_circular=False, separators=(",", ":")).encode
_from_json = JSONDecoder().raw_decode


class TooLarge(Exception):
    """A message is longer than MAX_MESSAGE."""


def send(descriptor: int, message: object) -> None:
    data = memoryview(f"{_to_json(message)}\n".encode())
    while data:
        data = data[write(descriptor, data) :]


class Wire:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = BufferedReader(FileIO(incoming), 1 << 16), outgoing

    def send(self, message: object) -> None:
        send(self._outgoing, message)

    def receive(self) -> Any:
        """Returns the next message. Raises EOFError if the other side is gone."""
        line = self._incoming.readline(MAX_MESSAGE)
        if not line.endswith(b"\n"):
            raise TooLarge if len(line) == MAX_MESSAGE else EOFError
        return _from_json(line.decode())[0]
