"""From the rows of a table of counts, whichever way it lies, to each word's counts."""

import re

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import UnreadableError, brief, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.formats.count_layouts import (
    Long,
    derived_columns,
    has_documents_as_rows,
    long_columns,
    names_documents,
    textual_columns,
)
from wordkin.corpus.formats.header import NumberedRow
from wordkin.corpus.formats.record import Continued
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.normalise import normalise

_Table = tuple[list[str], dict[str, Array]]  # the names of the documents, and each word's counts in them

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' \u00a0\u202f’]\d{3})+([.,]0{1,2})?")
_MOST = 10**12


def counts_by_word(header: list[str], body: list[NumberedRow], reading: Reading, report: Report) -> _Table:
    layout = reading.counts_layout
    long = long_columns(header, body, told=layout == "long") if layout in ("auto", "long") else None
    if long:
        return _from_long(header, body, long, reading, report)
    if layout == "long":
        raise UnreadableError(tr("a long table needs a header, and columns of words, documents and counts"))
    if layout == "transposed" or (layout == "auto" and has_documents_as_rows(header, body)):
        return _from_transposed(header, body, reading, report)
    names, body = _arrange(header, body, report)
    return names, _added_up(_read_body(body, len(names), report), reading, report)


def _from_long(header: list[str], body: list[NumberedRow], long: Long, reading: Reading, report: Report) -> _Table:
    file = report.files[0].name
    message = N_(
        'each row was read as a word ("{word}") in a document ("{document}"); --counts-layout chooses another way'
    )
    report.decide(file, tr(message, word=brief(header[long.word]), document=brief(header[long.document])))
    _note_left_out([name for i, name in enumerate(header) if i not in long], report)
    words: dict[str, int] = {}
    documents: dict[str, int] = {}
    entries = []
    for line, row in body:
        label, document, cell = (row[i].strip() if i < len(row) else "" for i in long)
        word = reading.normalise(label).strip()
        counts = _counts([cell], 1) if word and document else Cause(tr("no word or no document in the row"))
        if any(map(str.strip, row[len(header) :])):
            counts = _too_many_cells(len(row), len(header))
        if isinstance(counts, Cause):
            report.skip(file, line, counts)
        else:
            entries.append(
                (words.setdefault(word, len(words)), documents.setdefault(document, len(documents)), counts[0])
            )
    if len(words) * len(documents) > limits.COUNT_CELLS:
        message = N_(
            "{words:,} words by {documents:,} documents are more than {limit:,} cells. "
            "Leave out rare words, or open the texts themselves"
        )
        raise UnreadableError(tr(message, words=len(words), documents=len(documents), limit=limits.COUNT_CELLS))
    cells = np.zeros((len(words), len(documents)), np.int64)
    rows, columns, values = np.array(entries, np.int64).reshape(-1, 3).T
    np.add.at(cells, (rows, columns), values)
    return list(documents), dict(zip(words, cells, strict=True))


def _from_transposed(header: list[str], body: list[NumberedRow], reading: Reading, report: Report) -> _Table:
    """Here a column called rank or id is a word like any other. Without labels, documents are numbered."""
    message = N_("rows were read as documents and columns as words; --counts-layout chooses another way")
    report.decide(report.files[0].name, tr(message))
    textual = textual_columns(header, body)
    labels = textual or ([0] if names_documents(header[0]) else [])
    counted = [i for i, name in enumerate(header) if name and i not in labels]
    _note_left_out([header[i] for i in textual[1:]], report)
    rows = []
    for number, (line, row) in enumerate(body, 1):
        row = row + [""] * (len(header) - len(row))
        label = row[labels[0]].strip() if labels else str(number)
        if any(row[i].strip() for i in counted):
            rows.append((line, [label, *(row[i] for i in counted), *row[len(header) :]]))
        else:
            report.skip(report.files[0].name, line, Cause(tr("no counts in the row")))
    documents = _read_body(rows, len(counted), report)
    cells = np.array([counts for _, counts in documents], np.int64).reshape(len(documents), len(counted))
    by_word = list(zip((header[i] for i in counted), cells.T, strict=True))
    return [label for label, _ in documents], _added_up(by_word, reading, report)


def _note_left_out(names: list[str], report: Report) -> None:
    if any(names):
        report.note(tr("columns that hold no counts were left out: {names}", names=some(filter(None, names))))


def _arrange(header: list[str], body: list[NumberedRow], report: Report) -> tuple[list[str], list[NumberedRow]]:
    """The names of the count columns, and rows of a word, its counts, and any cells too many.

    Words are in the first column that is mostly not numbers. Other such columns, ranks and pandas' index are left out.
    """
    textual = textual_columns(header, body)
    derived = derived_columns(header)
    word = textual[0] if textual else next((i for i in range(len(header)) if i not in derived), 0)
    numbering = [i for i in range(word) if header[i].casefold() in ("", "id", "index", "no", "no.", "nr")]
    left_out = sorted({*textual, *numbering, *derived} - {word})
    _note_left_out([header[i] for i in left_out], report)
    counted = [i for i in range(len(header)) if i != word and i not in left_out]
    if counted and all(header[i].isdecimal() for i in counted) and header[word].casefold() not in ("", "word", "term"):
        message = N_('the row of "{word}" was taken as the header; if it holds counts, add a header')
        report.note(tr(message, word=brief(header[word])))
    padded = ((line, row + [""] * (len(header) - len(row))) for line, row in body if len(row) > 1)
    for line, row in body:
        if len(row) == 1:
            report.skip(report.files[0].name, line, Cause(tr("no counts in the row")))
    rows = [(line, [row[i] for i in (word, *counted)] + row[len(header) :]) for line, row in padded]
    return [header[i] for i in counted], rows


def _read_body(body: list[NumberedRow], width: int, report: Report) -> list[tuple[str, Array]]:
    """Each row's label and counts."""
    rows = []
    for line, (label, *cells) in body:
        counts = _counts(cells, width) if normalise(label, True).strip() else Cause(tr("no word in the first cell"))
        if isinstance(counts, Cause):
            report.skip(report.files[0].name, line, counts)
        else:
            rows.append((label, counts))
    return rows


def _added_up(labelled: list[tuple[str, Array]], reading: Reading, report: Report) -> dict[str, Array]:
    rows: dict[str, Array] = {}
    repeated: list[str] = []
    for label, counts in labelled:
        word = reading.normalise(label).strip()
        if word in rows:
            repeated.append(word)
        rows[word] = rows.get(word, 0) + counts
    if repeated:
        report.note(tr("rows of the same word were added up: {words}", words=some(dict.fromkeys(repeated))))
    return rows


def _too_many_cells(cells: int, names: int) -> Cause:
    text = tr("too many cells: {cells} under a header of {names}", cells=cells, names=names)
    return Cause(text, kind=tr("too many cells"))


def _counts(cells: list[str], width: int) -> Array | Cause:
    if any(cell.strip() for cell in cells[width:]):
        return _too_many_cells(len(cells) + 1, width + 1)
    counts = [_count(cell) for cell in cells[:width]]
    if None in counts:
        cell = brief(cells[counts.index(None)].strip())
        return Cause(tr('not a count: "{cell}" should be a whole number from 0', cell=cell), kind=tr("not a count"))
    return np.array(counts, np.int64)


def _count(cell: str) -> int | None:
    """Counts are whole, so 1,683 and 1.683 can only mean thousands."""
    cell = "" if isinstance(cell, Continued) else cell.strip()
    grouped = _THOUSANDS.fullmatch(cell)
    if grouped:
        cell = re.sub(r"\D", "", cell.removesuffix(grouped[2] or ""))
    try:
        value = 0.0 if cell in ("", "-", "–", "·") else float(cell.replace(",", "."))
    except ValueError:
        return None
    return int(value) if 0 <= value <= _MOST and value.is_integer() else None
