"""OpenDocument text, with tracked changes accepted."""

from typing import Any

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.formats.office.body import END_OF_LINK, LINK, LOCKED, Body
from wordkin.corpus.formats.office.package import Package, attribute, name_of

# Comments, what was deleted, the reading above ruby text, a note's number, formulas, and the descriptions of pictures.
_LEFT_OUT = {"annotation", "tracked-changes", "ruby-text", "note-citation", "object", "title", "desc", "binary-data"}
_PARAGRAPHS = ("p", "h")
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n", "note": " ", "frame": " "}


def read(data: bytes, body: Body) -> None:
    package = Package(data, body)
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise UnreadableError(tr(LOCKED))
    root = package.tree("content.xml")
    hidden = {
        attribute(each.getparent(), "name")
        for each in root.iter("{*}text-properties")
        if attribute(each, "display") == "none"
    }
    _collect(root, body.texts, body, hidden - {""})


def _is_left_out(element: Any, hidden_styles: set[str]) -> bool:
    return name_of(element) in _LEFT_OUT or attribute(element, "style-name") in hidden_styles


def _collect(element: Any, into: list[str], body: Body, hidden_styles: set[str]) -> None:
    for child in element:
        if name_of(child) == "table-of-content":
            body.decide(tr("the table of contents is left out"))
        elif not _is_left_out(child, hidden_styles):
            if name_of(child) in _PARAGRAPHS:
                into.append(_text(child, hidden_styles))
            _collect(child, body.notes if name_of(child) == "note" else into, body, hidden_styles)


def _text(element: Any, hidden_styles: set[str]) -> str:
    parts = [element.text or ""]
    for child in element:
        name = name_of(child)
        if name in _CHARACTERS:
            parts.append(_CHARACTERS[name])
        elif name == "a" and attribute(child, "href").startswith("#"):
            parts.append(LINK + _text(child, hidden_styles) + END_OF_LINK)
        elif name not in _PARAGRAPHS and not _is_left_out(child, hidden_styles):
            parts.append(_text(child, hidden_styles))
        parts.append(child.tail or "")
    return "".join(parts)
