"""The formats that a library parses: Word's old .doc by office-oxide, and RTF and slides by anydoc."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.formats.office.body import DAMAGED, END_OF_LINK, LINK, LOCKED, TOO_BIG, Body

if TYPE_CHECKING:
    from anydoc import Block, Document, Format, Inline

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # Office before 2007, and later files with a password
_UNKNOWN = N_("the document is damaged, or in a format too old to read; open it and save it anew as .docx")
_CONTROL_WORD = re.compile(rb"\\(?:\\|([a-z]+))")
# anydoc does not say which text of an RTF file is deleted or hidden, but does say which is struck out.
_RESTYLED = {b"strike": b"\\ul", b"striked": b"\\ul", b"deleted": b"\\strike", b"v": b"\\strike"}
_RAISED_NUMBER = re.compile(rb"\{(?:\\[a-z]+-?\d* ?)*?\\super(?:\\[a-z]+-?\d*)* \s*\d{1,3}\}")


def read_doc(data: bytes, body: Body) -> None:
    import office_oxide

    try:
        document = json.loads(office_oxide.Document.from_bytes(data, "doc").to_ir_json())
    except office_oxide.OfficeOxideError as error:
        raise UnreadableError(tr(LOCKED if "encrypted" in str(error).lower() else _UNKNOWN)) from None
    for section in document["sections"]:
        _collect(section["elements"], body.texts, body)


def _collect(node: Any, into: list[str], body: Body) -> None:
    """The paragraphs, at any depth of tables, lists and text boxes."""
    if isinstance(node, list):
        for each in node:
            _collect(each, into, body)
    elif isinstance(node, dict) and node.get("marker") != "comment":
        kind = node.get("type")
        body.has_pictures |= kind == "image"
        if kind in ("paragraph", "heading"):
            into.append("".join(map(_doc_text, node["content"])))
        else:
            _collect(list(node.values()), body.notes if kind in ("footnote", "endnote") else into, body)


def _doc_text(inline: Mapping[str, str]) -> str:
    text = inline.get("text", " ")
    return LINK + text + END_OF_LINK if (inline.get("hyperlink") or "").startswith("#") else text


def read_rtf(data: bytes, body: Body) -> None:
    restyled = _CONTROL_WORD.sub(lambda word: _RESTYLED.get(word[1], word[0]), _RAISED_NUMBER.sub(b"{ }", data))
    _add(_parse(restyled, "rtf"), body, struck=False)
    if not data.rstrip(b"\0\x1a \t\r\n").endswith(b"}"):
        body.decide(tr("the file is cut short, and only its beginning was read"))


def read_slides(data: bytes, body: Body) -> None:
    """A file that is too damaged to show its format ends here too, for anydoc to name the cause."""
    import anydoc

    _add(_parse(data, anydoc.format_from_bytes(data) or anydoc.format_from_extension(body.source.suffix)), body)


def _parse(data: bytes, kind: "Format | None") -> "Document":
    import anydoc

    try:
        return anydoc.to_document(data, kind)  # unlike to_markdown, it has no path to a hosted service
    except anydoc.EncryptedError:
        raise UnreadableError(tr(LOCKED)) from None
    except anydoc.ResourceLimitError:
        raise UnreadableError(tr(TOO_BIG)) from None
    except anydoc.ConvertError:
        raise UnreadableError(tr(_UNKNOWN if data.startswith(COMPOUND) else DAMAGED)) from None


def _add(document: "Document", body: Body, struck: bool = True) -> None:
    """`struck` says whether text that is struck out is kept."""

    def texts(blocks: Iterable["Block"]) -> list[str]:
        return [block.text or _join(block.content or (), struck) for block in _leaves(blocks)]

    body.has_pictures |= bool(document.assets)
    body.texts += texts(document.blocks)
    body.notes += texts(block for note in document.notes for block in note.blocks)


def _leaves(blocks: Iterable["Block"]) -> Iterator["Block"]:
    """The paragraphs and headings, also within lists, quotations and the cells of tables."""
    for block in blocks:
        if block.list:
            yield from _leaves(each for item in block.list.items for each in item.blocks)
        elif block.table:
            cells = (slot.cell for row in block.table.grid for slot in row if slot.cell)
            yield from _leaves(each for cell in cells for each in cell.blocks)
        elif block.kind == "block_quote":
            yield from _leaves(block.blocks or ())
        elif block.kind != "math":
            yield block


def _join(inlines: Iterable["Inline"], struck: bool) -> str:
    """Runs are joined as they stand, since a style may change within a word. A link gives its label only."""
    parts = []
    for inline in inlines:
        if inline.kind == "text" and (struck or not (inline.style and inline.style.strike)):
            parts.append(inline.text or "")
        elif inline.kind == "link":
            label = _join(inline.content or (), struck)
            parts.append(LINK + label + END_OF_LINK if inline.target and inline.target.kind == "anchor" else label)
        elif inline.kind == "line_break":
            parts.append("\n")
        elif inline.kind in ("image", "math", "note_ref"):
            parts.append(" ")
    return "".join(parts)
