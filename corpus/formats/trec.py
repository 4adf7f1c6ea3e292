"""TREC's files: records of <doc>, each with a <docno> and other elements. They are SGML, and seldom well-formed XML."""

import re
from collections.abc import Iterator

from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.tags import without_tags

_EDGE = re.compile(r"(<doc(?:\s[^<>]*)?>|</doc\s*>)", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([a-z][\w.-]*)(?:\s[^<>]*)?>|<!--[^<>]*-->", re.IGNORECASE)
_START = re.compile(r"(?:<[^<>]*>\s*){0,4}?<doc(?:\s[^<>]*)?>\s*(?:<(\w+)>[^<>]*</\1>\s*){0,9}?<docno>", re.IGNORECASE)


def records(source: Source, reading: Reading) -> Iterator[Record]:
    source.report.decide(source.file.name, tr("read as TREC records, named by their docno"))
    start, parts = 0, list[str]()
    for number, line in enumerate(source.lines(), 1):
        for i, piece in enumerate(_EDGE.split(line + "\n")):
            if i % 2 and start:  # a record that was never closed ends where the next one starts
                yield start, _elements("".join(parts))
            if i % 2:
                start, parts = 0 if piece.startswith("</") else number, []
            elif start:
                parts.append(piece)
    if start:
        yield start, _elements("".join(parts))


def _elements(record: str) -> dict[str, str]:
    """The text of each outermost element, by its name. What stands outside them all belongs to `text`."""
    found: dict[str, list[str]] = {"text": []}
    inside, at = "", 0
    for tag in _TAG.finditer(record):
        found[inside or "text"].append(record[at : tag.start()])
        name, at = (tag[2] or "").lower(), tag.end()
        if name and not tag[1] and (not inside or name == "text"):
            inside = name
            found.setdefault(name, [])
        elif tag[1] and name == inside:
            inside = ""
    found[inside or "text"].append(record[at:])
    texts = {name: without_tags(" ".join(parts)).strip() for name, parts in found.items()}
    if not texts["text"] and "<text" not in record.lower():
        texts["text"] = "\n".join(text for name, text in texts.items() if name not in ("docno", "docid")).strip()
    return {name: text if name == "text" else " ".join(text.split()) for name, text in texts.items()}


def _starts_as_trec(source: Source, reading: Reading) -> bool:
    return bool(_START.match(source.opening))


FORMATS = [
    TableFormat(
        name="trec", suffixes=(".trec",), sniff=_starts_as_trec, read=records, id_column="docno", is_unmistakable=True
    )
]
