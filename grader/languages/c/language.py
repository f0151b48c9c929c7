"""The entries of C and C++ in the registry."""

from grader.languages.c.reader import CPP_HEADERS, CPP_SOURCES, CReader
from grader.languages.c.voice import CVoice
from grader.languages.protocol import Kit, Language


class CKit(Kit):
    debian = ("gcc --version", "gcc libc6-dev")


class CppKit(Kit):
    debian = ("g++ --version", "g++")


# One for both, since a file of one may use a file of the other.
_READER = CReader()

C = Language(
    name="C",
    id="c",
    suffixes=(".c", ".h"),
    host=f"{__package__}.host:open_c",
    reader=_READER,
    voice=CVoice(),
    kit=CKit(),
    has_calls=False,
)
CPP = Language(
    name="C++",
    id="cpp",
    suffixes=(*CPP_SOURCES, *CPP_HEADERS),
    host=f"{__package__}.host:open_cpp",
    reader=_READER,
    voice=CVoice(),
    kit=CppKit(),
    has_calls=False,
)
