"""Whether a raised exception is a declared one, in either language."""

from collections.abc import Sequence

_IN_JAVA = {
    "ValueError": ("IllegalArgumentException",),
    "TypeError": ("IllegalArgumentException", "ClassCastException"),
    "IndexError": (
        "IndexOutOfBoundsException",
        "NoSuchElementException",
        "EmptyStackException",
        "IllegalStateException",
    ),
    "KeyError": ("NoSuchElementException", "IllegalArgumentException"),
    "ZeroDivisionError": ("ArithmeticException",),
    "RuntimeError": ("IllegalStateException",),
    "FileNotFoundError": ("FileNotFoundException", "NoSuchFileException"),
}


def is_a(kinds: Sequence[str], declared: str) -> bool:
    """`kinds` names the exception's class and its bases."""
    names = {declared, declared.removesuffix("Error") + "Exception", *_IN_JAVA.get(declared, ())}
    return not (names - {"RuntimeException"} | {declared}).isdisjoint(kinds)


def name_in_java(declared: str) -> str:
    return _IN_JAVA.get(declared, (declared,))[0]
