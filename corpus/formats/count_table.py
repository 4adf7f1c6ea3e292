"""Tables of ready counts, of words in documents or contexts."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import InputError, UnreadableError, brief
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.files.sources import File, too_much_text
from wordkin.corpus.formats import choose_format
from wordkin.corpus.formats.count_rows import counts_by_word
from wordkin.corpus.formats.delimited import DELIMITED, read_rows
from wordkin.corpus.formats.documents.sheets import SHEET, read_sheet
from wordkin.corpus.formats.header import NumberedRow, above_header, header_row, lacks_first_name
from wordkin.corpus.model.corpus import LAYOUT, Array, Corpus, CountTable
from wordkin.corpus.model.report import FileRead, Report
from wordkin.corpus.model.settings import Reading

_TOTALS = ("total", "totals", "grand total", "sum", "all", "合计", "总计")


def read_counts(file: File, reading: Reading) -> Corpus:
    report = Report()
    try:
        header, body = _read_table(Source(file, report, reading.encoding), reading)
        header, rows = _without_totals(*counts_by_word(header, body, reading, report), report)
        return replace(_corpus(file.name, header, rows, reading, report), paths=[Path(file.path)])
    except UnreadableError as error:
        raise InputError(f"{file.name}: {error}") from None


def _read_table(source: Source, reading: Reading) -> tuple[list[str], list[NumberedRow]]:
    """The header and the rows below it. The file is entered in the report."""
    chosen = choose_format(source, reading)
    if chosen is SHEET:
        if SHEET.measure(source) > source.room:
            raise too_much_text(limits.DIRECT_BYTES)
        sample, rest = read_sheet(source, reading)
        read = FileRead(source.file.name, unit="column", format=SHEET.name, place=SHEET.place)
    elif chosen.binary:
        raise UnreadableError(tr("a table of counts must be CSV or TSV, or a sheet of a workbook"))
    else:
        _, sample, rest = read_rows(source, {"df"}, also=" ")
        read = FileRead(source.file.name, source.encoding, unit="column", format=DELIMITED.name)
    source.report.files.append(read)
    at = header_row(sample, {"df", "word", "term", "document"})
    for line, _ in sample[:at]:
        source.report.skip(read.name, line, above_header())
    header, body = sample[at][1], list(chain(sample[at + 1 :], rest))
    header = [name.strip() for name in (["", *header] if lacks_first_name(header, body) else header)]
    while len(header) > 1 and not header[-1]:
        header.pop()
    return header, body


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
