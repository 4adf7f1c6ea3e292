"""What to do with well-known files that no format reads."""

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr

_PDF = N_("a PDF, where plain text is needed; turn it into text, for example with: pdftotext FILE.pdf")
_RTF = N_("an RTF file, where plain text is needed; save it as plain text")
_DOCUMENT = N_("a document, where plain text is needed; save it as plain text")
_OLD = N_("a document that is damaged, or in a format too old to read; open it and save it as .docx or PDF")
_OTHER = N_("a document in a format that is not read; export it as .docx, EPUB or PDF")
_PACKAGES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".epub", ".pptx", ".ppt", ".odp")
_BY_MAGIC = {b"%PDF-": _PDF, b"{\\rtf": _RTF}
_BY_SUFFIX = {
    ".pdf": N_("a PDF that is damaged; copy or download it again"),
    **dict.fromkeys(_DOCUMENTS, _OLD),
    **dict.fromkeys((".wpd", ".wps", ".wri", ".hwp", ".pages", ".mobi", ".azw", ".azw3", ".djvu", ".caj"), _OTHER),
    **dict.fromkeys((".xlsx", ".xls", ".ods"), N_("a workbook, which cannot be read here; save it as CSV")),
    ".zip": N_("a ZIP archive, which cannot be read here; unpack it and open the folder"),
    **dict.fromkeys((".tar", ".tgz"), N_("a tar archive, which cannot be read here; unpack it and open the folder")),
    ".wk": N_("a saved index, which must be the only source"),
}


def refuse_unsupported(head: bytes, suffix: str) -> None:
    """A suffix counts only with a NUL byte, since notes.doc may well be plain text."""
    for magic, advice in _BY_MAGIC.items():
        if head.startswith(magic):
            raise UnreadableError(tr(advice))
    if suffix in _DOCUMENTS and head.startswith(_PACKAGES):
        raise UnreadableError(tr(_DOCUMENT))
    if b"\0" in head and suffix in _BY_SUFFIX:
        raise UnreadableError(tr(_BY_SUFFIX[suffix]))
