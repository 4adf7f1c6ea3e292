"""Word, OpenDocument, RTF, EPUB and slides, parsed by anydoc. It leaves out page headers, footers and comments."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading

if TYPE_CHECKING:
    from anydoc import Block, Document, Format, Inline

_ZIP = b"PK\3\4"
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # Office before 2007, and later files with a password
_ENCRYPTED_PARTS = "meta-inf/encryption.xml"
_CHAPTER = re.compile(rb"""\.x?html?["']""")  # a book without DRM may list its fonts there
_BAD_PART = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_NOTE_MARK = re.compile(r"\W*\d*\W*")

_LOCKED = N_("the document is protected by a password or DRM; open it and save a copy without protection")
_DAMAGED = N_("the document is damaged or cut short; copy it again, or open it and save it anew")
_UNKNOWN = N_("the document is damaged, or in a format too old to read; open it and save it anew as .docx")
_TOO_BIG = N_("the document is too large or too deeply nested once unpacked; save it in parts, or as plain text")


def read_document(source: Source, reading: Reading) -> Iterator[Paragraph]:
    import anydoc

    data = _bytes(source)
    kind = anydoc.format_from_bytes(data) or anydoc.format_from_extension(source.suffix)
    if kind == "epub":
        _check_chapters(data, source)
    document = _parse(data, kind)
    if kind == "rtf" and not data.rstrip(b"\0\x1a \t\r\n").endswith(b"}"):
        source.report.decide(source.file.name, tr("the file is cut short, and only its beginning was read"))
    blocks = document.blocks
    if kind == "epub" and blocks and blocks[0].kind == "heading" and blocks[0].anchor is None:
        del blocks[0]  # anydoc makes a heading of the catalogue's title, which is on no page
    blocks = [block for block in _leaves(blocks) if _has_words(_text(block))]
    body = [_text(block) for block in _without_contents(blocks)]
    if len(body) < len(blocks):
        source.report.decide(source.file.name, tr("the table of contents is left out"))
    notes = [text for note in document.notes for text in map(_text, _leaves(note.blocks)) if _has_words(text)]
    if not body and not notes:
        if document.assets:
            raise UnreadableError(tr("the document has pictures but no text; recognise their text with an OCR program"))
        raise UnreadableError(tr("the document has no text"))
    if notes:
        source.report.decide(source.file.name, tr("footnotes and endnotes are read after the text"))
    for number, text in enumerate(body + notes, 1):
        yield Paragraph(number, text)


def _bytes(source: Source) -> bytes:
    with source.open() as stream:
        return stream.read()


def _has_words(text: str) -> bool:
    """Rules, ornaments and empty cells are passed over, as blank lines are."""
    return any(map(str.isalnum, text))


def _check_chapters(data: bytes, source: Source) -> None:
    """anydoc passes over a chapter that is encrypted or damaged, and does not say so."""
    try:
        book = zipfile.ZipFile(io.BytesIO(data))
    except _BAD_PART:
        raise UnreadableError(tr(_DAMAGED)) from None
    parts = [part for part in book.infolist() if part.filename.lower().endswith(("html", ".htm", _ENCRYPTED_PARTS))]
    if sum(part.file_size for part in parts) > limits.DIRECT_BYTES:
        raise UnreadableError(tr(_TOO_BIG))
    for part in parts:
        try:
            with book.open(part) as stream:
                content = stream.read(part.file_size)
        except _BAD_PART:
            source.report.decide(source.file.name, tr("{part} is damaged, and was left out", part=part.filename))
            continue
        if part.filename.lower().endswith(_ENCRYPTED_PARTS) and _CHAPTER.search(content):
            raise UnreadableError(tr(_LOCKED))


def _parse(data: bytes, kind: "Format | None") -> "Document":
    import anydoc

    try:
        return anydoc.to_document(data, kind)  # unlike to_markdown, it has no path to a hosted service
    except anydoc.EncryptedError:
        raise UnreadableError(tr(_LOCKED)) from None
    except anydoc.ResourceLimitError:
        raise UnreadableError(tr(_TOO_BIG)) from None
    except anydoc.ConvertError:
        raise UnreadableError(tr(_UNKNOWN if data.startswith(_COMPOUND) else _DAMAGED)) from None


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


def _without_contents(blocks: Iterable["Block"]) -> Iterator["Block"]:
    """A table of contents is a run of paragraphs that only link to places in the document."""
    for is_entry, group in groupby(blocks, _is_entry):
        run = list(group)
        if not is_entry or len(run) == 1:
            yield from run


def _is_entry(block: "Block") -> bool:
    inlines = block.content or []
    others = [inline for inline in inlines if not _is_cross_reference(inline)]
    return block.kind == "paragraph" and len(others) < len(inlines) and not any(map(str.isalpha, _join(others)))


def _is_cross_reference(inline: "Inline") -> bool:
    return inline.target is not None and inline.target.kind == "anchor"


def _text(block: "Block") -> str:
    return block.text or _join(block.content or ())


def _join(inlines: Iterable["Inline"]) -> str:
    """Runs are joined as they stand, since a style may change within a word. A link gives its label only."""
    parts: list[str] = []
    for inline in inlines:
        if inline.kind == "text":
            parts.append(inline.text or "")
        elif inline.kind == "link":
            label = _join(inline.content or ())
            touches = bool(parts) and not parts[-1][-1:].isspace()
            if not (touches and _is_cross_reference(inline) and _NOTE_MARK.fullmatch(label)):
                parts.append(label)
        elif inline.kind == "line_break":
            parts.append("\n")
        elif inline.kind in ("image", "math"):
            parts.append(" ")
    return "".join(parts)


def _format(name: str, kinds: str, suffixes: str, *magic: bytes) -> DocumentFormat:
    """`kinds` are anydoc's names, by which a file is known when its own name does not tell."""

    def sniff(source: Source, reading: Reading) -> bool:
        if not source.head.startswith(magic):
            return False
        import anydoc

        return anydoc.format_from_bytes(_bytes(source)) in kinds.split()

    return DocumentFormat(
        name=name,
        suffixes=tuple(suffixes.split()),
        magic=magic,
        binary=True,
        sniff=sniff,
        read=read_document,
        place="paragraph",
    )


FORMATS = [
    _format("word", "docx doc", ".docx .docm .dotx .doc .dot", _ZIP, _COMPOUND),
    _format("odt", "odt", ".odt .ott", _ZIP),
    _format("rtf", "rtf", ".rtf", b"{\\rtf"),
    _format("epub", "epub", ".epub", _ZIP),
    _format("slides", "pptx ppt odp", ".pptx .ppsx .ppt .pps .odp", _ZIP, _COMPOUND),
]
