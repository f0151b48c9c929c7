"""Tells from a program's class files which JVM it may run in. It goes by what is allowed."""

import base64
import re
import struct
from collections.abc import Iterator, Mapping
from enum import Enum, auto


class Reach(Enum):
    ITSELF = auto()
    """Its own classes, and the console. It may follow another such program in one JVM."""
    FILES = auto()
    """Files too. Its own runs may share a JVM, as long as the folder stays as it was."""
    ANYTHING = auto()
    """Perhaps the JVM's own state, such as threads, properties, loggers or identity hashes."""


_STATELESS = re.compile(
    r"""
    \[.*
  | java/lang/(Object|String\w*|CharSequence|(Strict)?Math|Number|Byte|Short|Integer|Long|Float
      |Double|Boolean|Character|Enum|Record|Comparable|Iterable|AutoCloseable|Runnable|Throwable
      |\w*(Exception|Error)|invoke/LambdaMetafactory|runtime/\w+)\..*
  | java/lang/System\.(in|out|err|arraycopy|nanoTime|currentTimeMillis|lineSeparator|exit)
  | java/lang/Class\.(desiredAssertionStatus|get(Simple)?Name)
  | java/util/(?!Timer|ServiceLoader|\w*ResourceBundle|Formatter)
      (function/|stream/|regex/)?[\w$]+\..*
  | java/util/concurrent/(atomic/Atomic(Integer|Long|Boolean|Reference))\..*
  | java/(math|text|time|time/format|time/temporal|nio/charset)/[\w$]+\..*
  | java/io/(PrintStream\.(?!<init>)|(BufferedReader|InputStreamReader|\w*Exception)\.).*
  | grader/(Chance|Keyboard|Terminal|Failures)\..*
    """,
    re.VERBOSE,
)
_OF_FILES = re.compile(
    r"""
    java/(io/(?!Object|FileDescriptor)|nio/(file/)?)[\w$]+\..*
  | java/util/Formatter\..*
  | java/lang/(System\.getProperty|Class\.getClassLoader|Class(Loader)?\.getResource\w*)
  | grader/(Feed|Disk|Threads\.sleep).*
    """,
    re.VERBOSE,
)
_LASTING = re.compile(r".*(\.(setDefault|intern|parallel\w*|deleteOnExit)|StreamSupport\..*)")
_NEVER_OWN = re.compile(r"(grader|javax?|jdk|sun|com/sun|org/(w3c|xml|ietf)|netscape)/")
"""The JVM would take its own class of such a name, and not the program's."""

# The constant pool, as chapter 4.4 of the JVM's specification has it.
_TEXT, _WIDE, _MEMBERS = 1, (5, 6), (9, 10, 11)
_FORMS = {
    **dict.fromkeys((7, 8, 16, 19, 20), ">H"),
    **dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), ">HH"),
    **{5: ">Q", 6: ">Q", 15: ">BH"},
}


def reach_of(classes: Mapping[str, str]) -> Reach:
    """Returns the reach of classes that are given by their names, in Base64."""
    files = [base64.b64decode(each) for each in classes.values()]
    own = {name for each in classes if not _NEVER_OWN.match(name := each.replace(".", "/"))}
    used = {member for each in files for member in _members_used(each)}
    foreign = {each for each in used if each.partition(".")[0] not in own}
    beyond = [each for each in foreign if not _STATELESS.fullmatch(each)]
    is_lasting = any(map(_LASTING.fullmatch, used)) or any(b"finalize" in each for each in files)
    if is_lasting or not all(map(_OF_FILES.fullmatch, beyond)):
        return Reach.ANYTHING
    return Reach.FILES if beyond else Reach.ITSELF


def _members_used(data: bytes) -> Iterator[str]:
    """Yields each field and method that a class refers to, as `java/lang/Math.abs`."""
    [count], at, number = struct.unpack_from(">H", data, 8), 10, 1
    texts: dict[int, str] = {}
    entries: dict[int, tuple[int, ...]] = {}
    while number < count:
        if (tag := data[at]) == _TEXT:
            [size] = struct.unpack_from(">H", data, at + 1)
            texts[number] = data[at + 3 : at + 3 + size].decode(errors="replace")
            at += 3 + size
        else:
            entries[number] = (tag, *struct.unpack_from(_FORMS[tag], data, at + 1))
            at += 1 + struct.calcsize(_FORMS[tag])
        number += 2 if tag in _WIDE else 1
    for _, owner, member in (each for each in entries.values() if each[0] in _MEMBERS):
        yield f"{texts[entries[owner][1]]}.{texts[entries[member][1]]}"
