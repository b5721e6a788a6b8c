"""HTML and SVG as a tree, so that no text can become markup."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

Child = Element | str | None | Iterable["Child"]


def tag(name: str, /, *children: Child, **attributes: str | float) -> Element:
    """`name` may carry classes, as in "td.number". An underscore in an attribute's name stands for a hyphen."""
    kind, *classes = name.split(".")
    element = Element(kind, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    _append(element, children)
    return element


def _append(parent: Element, child: Child) -> None:
    if isinstance(child, Element):
        parent.append(child)
    elif isinstance(child, str) and len(parent):
        parent[-1].tail = (parent[-1].tail or "") + child
    elif isinstance(child, str):
        parent.text = (parent.text or "") + child
    elif child is not None:
        for each in child:
            _append(parent, each)
