"""What to do with well-known files that no format reads."""

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, tr

_PDF = N_("a PDF; turn it into text first, for example with: pdftotext FILE.pdf")
_WORD = N_("a Word file; save it as plain text, or run: pandoc FILE.docx -t plain -o FILE.txt")
_BY_MAGIC = {b"%PDF-": _PDF, b"{\\rtf": _WORD}
_BY_SUFFIX = {
    ".pdf": _PDF,
    **dict.fromkeys((".docx", ".doc", ".odt", ".rtf"), _WORD),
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
    if b"\0" in head and suffix in _BY_SUFFIX:
        raise UnreadableError(tr(_BY_SUFFIX[suffix]))
