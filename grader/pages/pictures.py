"""Puts a task's SVG into a page. Only drawing survives: no script, link, style sheet or id."""

import re
from xml.etree import ElementTree

from markupsafe import Markup, escape

_SHAPE = re.compile(r"svg|g|rect|circle|ellipse|(poly)?line|polygon|path|text|tspan|defs|marker")
_ATTRIBUTE = re.compile(
    r"[cdr]?[xy]|[xy][12]|[dr]|width|height|points|viewBox|transform|opacity|color|style|"
    r"(fill|stroke|font|text|marker)(-[a-z]+)?|(dominant|alignment)-baseline|letter-spacing|"
    r"preserveAspectRatio|paint-order|shape-rendering|orient|ref[XY]|marker(Width|Height|Units)"
)
_OUTSIDE = re.compile(r"url\s*\(\s*[^#\s]|[\\@]|position|image", re.IGNORECASE)
_MAX_DEPTH = 30


def inline_svg(svg: str, untitled: str) -> Markup:
    """Returns the drawing with its `<title>` as text alternative, or nothing if it is no SVG."""
    try:
        root = ElementTree.fromstring(svg.strip())
    except (ElementTree.ParseError, ValueError):
        return Markup()
    if _name(root) != "svg":
        return Markup()
    titles = ("".join(each.itertext()) for each in root if _name(each) in ("title", "desc"))
    label = " ".join(" ".join(titles).split()) or root.get("aria-label") or untitled
    return _element(root, _MAX_DEPTH, Markup(' role="img" aria-label="{}"').format(label))


def _element(node: ElementTree.Element, depth: int, more: str = "") -> Markup:
    if not _SHAPE.fullmatch(name := _name(node)) or not depth:
        return Markup()
    attributes = Markup().join(
        Markup(' {}="{}"').format(key, value)
        for key, value in node.attrib.items()
        if (_ATTRIBUTE.fullmatch(key) or (key, name) == ("id", "marker"))
        and not _OUTSIDE.search(value)
    )
    inner = Markup().join(_element(child, depth - 1) + (child.tail or "") for child in node)
    text = escape(node.text or "") + inner
    return Markup("<{0}{1}{2}>{3}</{0}>").format(name, attributes, more, text)


def _name(node: ElementTree.Element) -> str:
    return node.tag.rpartition("}")[2]
