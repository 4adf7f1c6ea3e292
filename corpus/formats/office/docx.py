"""Word's .docx, with tracked changes accepted. Each library that was tried loses ruby text and imported parts."""

import posixpath
from collections.abc import Iterator
from typing import Any, cast

from wordkin.corpus.formats.office import converted, epub
from wordkin.corpus.formats.office.body import END_OF_LINK, LINK, Body
from wordkin.corpus.formats.office.package import Package, attribute, beside, name_of

# What was deleted or moved away, the reading above ruby text, the second copy of a text box, and formulas.
_LEFT_OUT = {"del", "moveFrom", "rt", "Fallback", "oMath", "pPr"}
_CHARACTERS = {
    **dict.fromkeys(("tab", "ptab", "sym", "drawing", "pict", "footnoteReference", "endnoteReference"), " "),
    **dict.fromkeys(("br", "cr"), "\n"),
    "noBreakHyphen": "-",
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NESTED = 3  # documents within documents


def read(data: bytes, body: Body, depth: int = 0) -> None:
    package = Package(data, body)
    main = _relations(package, "").get("officeDocument", "word/document.xml")
    related = _relations(package, main)
    hidden = set()
    if "styles" in related:
        hidden = {attribute(style, "styleId") for style in package.tree(related["styles"]) if _vanishes(style)}
    for paragraph in _paragraphs(package.tree(main)):
        if name_of(paragraph) == "p":
            body.texts.append(_text(paragraph, hidden))
        else:
            _import(package, related.get(attribute(paragraph, "id"), "altChunk"), body, depth)
    for kind in related.keys() & {"diagramData", "chart"}:
        body.lose(related[kind])
    for kind in ("footnotes", "endnotes"):
        if kind in related:
            body.notes += [_text(paragraph, hidden) for paragraph in _paragraphs(package.tree(related[kind]))]


def _relations(package: Package, part: str) -> dict[str, str]:
    """The parts that one refers to, both by their ids and by their kinds."""
    folder, name = posixpath.split(part)
    listed = posixpath.join(folder, "_rels", f"{name}.rels")
    found = {}
    for each in package.tree(listed) if package.read(listed) else ():
        found[each.get("Id")] = found[posixpath.basename(each.get("Type", ""))] = beside(part, each.get("Target", ""))
    return found


def _paragraphs(element: Any) -> Iterator[Any]:
    """Those of a text box follow the paragraph that holds it. An imported part stands among them."""
    for child in element:
        if name_of(child) in ("p", "altChunk"):
            yield child
        if name_of(child) not in _LEFT_OUT:
            yield from _paragraphs(child)


def _text(element: Any, hidden_styles: set[str]) -> str:
    parts = []
    for child in element:
        name = name_of(child)
        if name == "t":
            parts.append(child.text or "")
        elif name in _CHARACTERS:
            parts.append(_CHARACTERS[name])
        elif name == "r":
            parts.append(_run(child, hidden_styles))
        elif name == "hyperlink" and attribute(child, "anchor") and not attribute(child, "id"):
            parts.append(LINK + _text(child, hidden_styles) + END_OF_LINK)
        elif name not in _LEFT_OUT and name != "p":
            parts.append(_text(child, hidden_styles))
    return "".join(parts)


def _run(run: Any, hidden_styles: set[str]) -> str:
    if _vanishes(run) or _property(run, "rStyle") in hidden_styles:
        return ""
    text = _text(run, hidden_styles)
    # The tokeniser knows a raised number for a note's mark, or the power in km².
    return text.translate(_RAISED) if _property(run, "vertAlign") == "superscript" and text.isdecimal() else text


def _vanishes(element: Any) -> bool:
    return _property(element, "vanish") not in (None, "0", "false", "off")


def _property(element: Any, name: str) -> str | None:
    found = element.find("{*}rPr/{*}" + name)
    return None if found is None else attribute(found, "val")


def _import(package: Package, part: str, body: Body, depth: int) -> None:
    """A part in another format, which Word converts only when it opens the file."""
    data = package.read(part)
    if data.startswith(b"PK") and depth < _NESTED:
        read(data, body, depth + 1)
    elif data.startswith(b"{\\rtf"):
        converted.read_rtf(data, body)
    elif part.lower().endswith((".mht", ".mhtml")):
        import email.policy

        for each in email.message_from_bytes(data, policy=email.policy.default).walk():
            if each.get_content_type() == "text/html":
                body.texts += epub.page_texts(cast(bytes, each.get_payload(decode=True)))
    elif part.lower().endswith(".txt") and data:
        body.texts += data.decode("utf-8-sig", "replace").splitlines()
    elif data and not data.startswith(b"PK"):
        body.texts += epub.page_texts(data)
    else:
        body.lose(part)
