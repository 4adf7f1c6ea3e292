"""Word, OpenDocument, RTF, EPUB and slides, without page headers, footers, comments, and deleted or hidden text."""

from collections.abc import Callable, Iterator

from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.office import converted, docx, epub, odt
from wordkin.corpus.formats.office.body import Body
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading

_ZIP = b"PK\3\4"
_READERS: dict[str, Callable[[bytes, Body], None]] = {
    "doc": converted.read_doc,
    "docx": docx.read,
    "epub": epub.read,
    "odt": odt.read,
    "rtf": converted.read_rtf,
}


def read_document(source: Source, reading: Reading) -> Iterator[Paragraph]:
    import anydoc

    data = _bytes(source)
    body = Body(source)
    _READERS.get(anydoc.format_from_bytes(data) or "", converted.read_slides)(data, body)
    return body.paragraphs()


def _bytes(source: Source) -> bytes:
    with source.open() as stream:
        return stream.read()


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
    _format("word", "docx doc", ".docx .docm .dotx .doc .dot", _ZIP, converted.COMPOUND),
    _format("odt", "odt", ".odt .ott", _ZIP),
    _format("rtf", "rtf", ".rtf", b"{\\rtf"),
    _format("epub", "epub", ".epub", _ZIP),
    _format("slides", "pptx ppt odp", ".pptx .ppsx .ppt .pps .odp", _ZIP, converted.COMPOUND),
]
