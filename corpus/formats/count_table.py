"""Tables of ready counts: words as rows, documents or contexts as columns."""

import re
from dataclasses import replace
from itertools import chain

import numpy as np

from wordkin.corpus.base.errors import InputError, UnreadableError, brief, some
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.files.sources import File
from wordkin.corpus.formats import choose_format
from wordkin.corpus.formats.delimited import read_rows
from wordkin.corpus.formats.header import NumberedRow, above_header, header_row, lacks_first_name
from wordkin.corpus.model.corpus import LAYOUT, Array, Corpus, CountTable
from wordkin.corpus.model.report import Cause, FileRead, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.normalise import normalise

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' \u00a0\u202f’]\d{3})+([.,]0{1,2})?")
_MOST = 10**12
_TOTALS = ("total", "totals", "grand total", "sum", "all", "合计", "总计")


def read_counts(file: File, reading: Reading) -> Corpus:
    report = Report()
    try:
        source = Source(file, report, reading.encoding)
        if choose_format(source, reading).binary:
            raise UnreadableError(tr("a table of counts must be CSV or TSV"))
        _, sample, rest = read_rows(source, {"df"}, also=" ")
        at = header_row(sample, {"df"})
        for line, _ in sample[:at]:
            report.skip(file.name, line, above_header())
        report.files.append(FileRead(file.name, source.encoding, unit="column"))
        header, body = _arrange(sample[at][1], list(chain(sample[at + 1 :], rest)), report)
        header, rows = _without_totals(header, _read_body(body, len(header), reading, report), report)
        return replace(_corpus(file.name, header, rows, reading, report), paths=[file.path])
    except UnreadableError as error:
        raise InputError(f"{file.name}: {error}") from None


def _arrange(header: list[str], body: list[NumberedRow], report: Report) -> tuple[list[str], list[NumberedRow]]:
    """The names of the count columns, and rows of a word, its counts, and any cells too many.

    Words are in the first column that is mostly not numbers. Other such columns, and pandas' index, are left out.
    """
    header = [name.strip() for name in (["", *header] if lacks_first_name(header, body) else header)]
    while len(header) > 1 and not header[-1]:
        header.pop()

    def cells(i: int) -> list[str]:
        return [row[i].strip() for _, row in body[:200] if i < len(row) and row[i].strip()]

    textual = [
        i
        for i in range(len(header))
        if 2 * sum(bool(re.match(r"\W*[^\W\d]", each)) for each in cells(i)) > len(cells(i))
    ]
    word = textual[0] if textual else 0
    left_out = [*textual[1:], *(i for i in range(word) if header[i].casefold() in ("", "id", "index", "rank"))]
    names = [header[i] for i in left_out if header[i]]
    if names:
        report.note(tr("columns that hold no counts were left out: {names}", names=some(names)))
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


def _without_totals(header: list[str], rows: dict[str, Array], report: Report) -> tuple[list[str], dict[str, Array]]:
    """A last row or column called total is left out if it really is the sum of the others."""
    counted = np.array([name.casefold() != "df" for name in header], bool)
    last = next(reversed(rows), "")
    if len(rows) > 2 and last.casefold() in _TOTALS:
        rest = {word: counts for word, counts in rows.items() if word != last}
        if np.array_equal(np.sum(list(rest.values()), axis=0)[counted], rows[last][counted]):
            rows = rest
            report.note(tr('the row "{name}" is the sum of the others, and was left out', name=last))
    for i, name in enumerate(header):
        if name.casefold() in _TOTALS and all(counts[counted].sum() == 2 * counts[i] for counts in rows.values()):
            report.note(tr('the column "{name}" is the sum of the others, and was left out', name=name))
            return header[:i] + header[i + 1 :], {word: np.delete(counts, i) for word, counts in rows.items()}
    return header, rows


def _read_body(body: list[NumberedRow], width: int, reading: Reading, report: Report) -> dict[str, Array]:
    file = report.files[0].name
    rows: dict[str, Array] = {}
    repeated: list[str] = []
    for line, (label, *cells) in body:
        word = normalise(label, reading.keep_case).strip()
        counts = _counts(cells, width) if word else Cause(tr("no word in the first cell"))
        if isinstance(counts, Cause):
            report.skip(file, line, counts)
            continue
        if word in rows:
            repeated.append(word)
        rows[word] = rows.get(word, 0) + counts
    if repeated:
        report.note(tr("rows of the same word were added up: {words}", words=some(dict.fromkeys(repeated))))
    return rows


def _counts(cells: list[str], width: int) -> Array | Cause:
    if any(cell.strip() for cell in cells[width:]):
        text = tr("too many cells: {cells} under a header of {names}", cells=len(cells) + 1, names=width + 1)
        return Cause(text, kind=tr("too many cells"))
    counts = [_count(cell) for cell in cells[:width]]
    if None in counts:
        cell = brief(cells[counts.index(None)].strip())
        return Cause(tr('not a count: "{cell}" should be a whole number from 0', cell=cell), kind=tr("not a count"))
    return np.array(counts, np.int64)


def _count(cell: str) -> int | None:
    """Counts are whole, so 1,683 and 1.683 can only mean thousands."""
    cell = cell.strip()
    grouped = _THOUSANDS.fullmatch(cell)
    if grouped:
        cell = re.sub(r"\D", "", cell.removesuffix(grouped[2] or ""))
    try:
        value = 0.0 if cell in ("", "-", "–", "·") else float(cell.replace(",", "."))
    except ValueError:
        return None
    return int(value) if 0 <= value <= _MOST and value.is_integer() else None


def _no_counts(report: Report) -> UnreadableError:
    fault = report.first_fault
    if fault is None:
        return UnreadableError(tr("no counts were found. The table needs a header, then a word and counts a row"))
    message = N_("no counts were found. The table needs a header, then a word and counts a row; line {line}: {cause}")
    return UnreadableError(tr(message, line=fault.line, cause=fault.cause))


def _check_df(words: list[str], counts: Array, df: Array, documents: int) -> None:
    if df.max() > documents:
        message = ngettext(
            '"{word}" has df {df}, but there is {count} document. '
            "Give the size of the whole collection with --documents",
            '"{word}" has df {df}, but there are {count} documents. '
            "Give the size of the whole collection with --documents",
            documents,
            word=brief(words[df.argmax()]),
            df=df.max(),
        )
        raise UnreadableError(message)
    present = (counts > 0).sum(axis=1)
    short = df < present
    if short.any():
        row = short.argmax()
        message = ngettext(
            '"{word}" has df {df} but occurs in {count} column',
            '"{word}" has df {df} but occurs in {count} columns',
            int(present[row]),
            word=brief(words[row]),
            df=df[row],
        )
        raise UnreadableError(message)


def _corpus(name: str, header: list[str], rows: dict[str, Array], reading: Reading, report: Report) -> Corpus:
    is_df = np.array([column.casefold() == "df" for column in header], bool)
    cells = np.array(list(rows.values()), np.int64).reshape(len(rows), len(header))
    counts = cells[:, ~is_df]
    df = cells[:, is_df.argmax()] if is_df.any() else None
    if not counts.any():
        raise _no_counts(report)
    width = counts.shape[1]
    documents = reading.documents or width
    if documents < width:
        message = ngettext(
            "--documents {documents} is fewer than the table's {count} column",
            "--documents {documents} is fewer than the table's {count} columns",
            width,
            documents=documents,
        )
        raise UnreadableError(message)
    if df is not None:
        _check_df(list(rows), counts, df, documents)
    titles = [(column or str(n)).encode() for n, column in enumerate(np.array(header)[~is_df].tolist(), 1)]
    sizes = {"passage_tokens": 1, "passage_text": 1, "document_passages": width + 1}
    sizes |= {"document_file": width, "document_group": width}
    arrays = {array: np.zeros(sizes.get(array, 0), kind) for array, kind in LAYOUT.items()}
    arrays["names"] = np.frombuffer(b"".join(titles), np.uint8)
    arrays["document_names"] = np.cumsum([0, *map(len, titles)])
    table = CountTable(counts, df, documents)
    return Corpus(
        name=name,
        words=list(rows),
        counts=counts.sum(axis=1),
        arrays=arrays,
        groups=[name],
        reading=reading,
        report=report,
        table=table,
    )
