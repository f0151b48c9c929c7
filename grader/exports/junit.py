"""JUnit XML, as GitLab reads it: the text in the element's body, and no name used twice."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.exports.ci_items import Item, class_items
from grader.exports.protocol import Export
from grader.text import printable, shorten

_TAGS = {"failed": "failure", "undecided": "error", "skipped": "skipped"}
_ROOM = 4_000_000
"""Characters for all bodies. Escaped, they stay under GitLab's 30 MB."""
_FORM = re.compile(
    rb"<\?xml version='1.0' encoding='utf-8'\?>\n(?:<testsuites />|<testsuites>\n"
    rb'(?:  <testsuite name="[^"]*" tests="\d+" failures="\d+" errors="\d+" skipped="\d+">\n'
    rb'(?:    <testcase classname="[^"]*" name="[^"]*"(?: file="[^"]*")?(?: />\n|>\n'
    rb'      <\w+ message="[^"]*">[^<]*</\w+>\n    </testcase>\n))++'
    rb"  </testsuite>\n)++</testsuites>)\n"
)


def junit_xml(items: Sequence[Item]) -> bytes:
    root = Element("testsuites")
    room = max(_ROOM // (sum(bool(item.lines) for item in items) or 1), 80)
    seen: Counter[tuple[str, str]] = Counter()
    for name, members in groupby(items, key=lambda item: item.suite):
        own, title = list(members), _text(name)
        suite = SubElement(root, "testsuite", {"name": title, **_counts(own)})
        for item in own:
            seen[name, item.name] += 1
            repeat = f" ({count})" if (count := seen[name, item.name]) > 1 else ""
            case = SubElement(suite, "testcase", classname=title, name=_text(item.name + repeat))
            if item.file:
                case.set("file", _text(item.file))
            if item.status != "passed":
                summary = _text(shorten(item.lines[0], min(room, 200)))
                body = SubElement(case, _TAGS[item.status], message=summary)
                body.text = _text(shorten("\n".join(item.lines), room))
    indent(root)
    document: bytes = tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def is_own_junit(data: bytes) -> bool:
    """Returns whether a file has exactly the form that `junit_xml` gives it, and no other tool."""
    return bool(_FORM.fullmatch(data.replace(b"\r\n", b"\n")))


def _counts(items: Sequence[Item]) -> dict[str, str]:
    count = Counter(item.status for item in items)
    totals = len(items), count["failed"], count["undecided"], count["skipped"]
    return dict(zip(("tests", "failures", "errors", "skipped"), map(str, totals), strict=True))


def _text(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))


JUNIT = Export("junit.xml", lambda results, audience: junit_xml(class_items(results, audience)))
