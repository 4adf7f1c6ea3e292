"""Tables of ready counts: words as rows, documents or contexts as columns."""

import re
from dataclasses import replace
from itertools import chain

import numpy as np

from wordkin.corpus import limits
from wordkin.corpus.corpus import LAYOUT, Array, Corpus, CountTable
from wordkin.corpus.decode import survey
from wordkin.corpus.errors import InputError, UnreadableError, brief
from wordkin.corpus.formats.delimited import Row, header_row, read_rows
from wordkin.corpus.normalise import normalise
from wordkin.corpus.reading import Reading
from wordkin.corpus.report import FileRead, Report
from wordkin.corpus.sources import File

_THOUSANDS = re.compile(r"\d{1,3}([,.' \u00a0\u202f’]\d{3})+([.,]0{1,2})?")
_MOST = 10**12


def read_counts(file: File, reading: Reading) -> Corpus:
    report = Report()
    try:
        surveyed = survey(file, reading.encoding, limits.DIRECT_BYTES)
        if not surveyed.encoding:
            raise UnreadableError("a table of counts must be CSV or TSV")
        _, sample, rest = read_rows(surveyed, {"df"})
        at = header_row(sample, {"df"})
        for line, _ in sample[:at]:
            report.skip(file.name, line, "above the header")
        header, body = _align(sample[at][1], list(chain(sample[at + 1 :], rest)))
        report.files.append(FileRead(file.name, surveyed.encoding, unit="column"))
        rows = _read_body(body, len(header), reading, report)
        return replace(_corpus(file.name, header, rows, reading, report), paths=[file.path])
    except UnreadableError as error:
        raise InputError(f"{file.name}: {error}") from None


def _align(header: list[str], body: list[Row]) -> tuple[list[str], list[Row]]:
    """The names of the count columns, and rows that start with their word."""
    while body and not header[0].strip() and not any(row[0].strip() for _, row in body):
        header, body = header[1:], [(line, row[1:]) for line, row in body]
    # R writes no name above the words.
    unlabelled = body and all(len(row) == len(header) + 1 and row[-1].strip() for _, row in body)
    names = [name.strip() for name in (header if unlabelled else header[1:])]
    while names and not names[-1]:
        names.pop()
    return names, body


def _read_body(body: list[Row], width: int, reading: Reading, report: Report) -> dict[str, Array]:
    file = report.files[0].name
    rows: dict[str, Array] = {}
    for line, (label, *cells) in body:
        word = normalise(label, reading.keep_case).strip()
        try:
            if not word:
                raise ValueError("no word in the first cell")
            if any(cell.strip() for cell in cells[width:]):
                raise ValueError(f"too many cells: {len(cells) + 1} under a header of {width + 1}")
            counts = np.pad([_count(cell) for cell in cells[:width]], (0, max(0, width - len(cells))))
        except ValueError as error:
            report.skip(file, line, str(error))
            continue
        if word in rows:
            report.note(f'"{brief(word)}" has several rows, which were added up')
        rows[word] = rows.get(word, 0) + counts.astype(np.int64)
    return rows


def _count(cell: str) -> int:
    """Counts are whole, so 1,683 and 1.683 can only mean thousands."""
    cell = cell.strip()
    if grouped := _THOUSANDS.fullmatch(cell):
        cell = re.sub(r"\D", "", cell.removesuffix(grouped[2] or ""))
    try:
        value = 0.0 if cell in ("", "-", "–", "·") else float(cell.replace(",", "."))
    except ValueError:
        value = -1.0
    if not 0 <= value <= _MOST or not value.is_integer():
        raise ValueError(f'not a count: "{brief(cell)}" should be a whole number from 0')
    return int(value)


def _corpus(name: str, header: list[str], rows: dict[str, Array], reading: Reading, report: Report) -> Corpus:
    is_df = np.array([column.casefold() == "df" for column in header], bool)
    cells = np.array(list(rows.values()), np.int64).reshape(len(rows), len(header))
    counts, df = cells[:, ~is_df], cells[:, is_df.argmax()] if is_df.any() else None
    if not counts.any():
        cause = next((f"; line {s.line}: {s.cause}" for s in report.skips if s.cause != "above the header"), "")
        raise UnreadableError(f"no counts were found. The table needs a header, then a word and counts a row{cause}")
    width = counts.shape[1]
    documents = reading.documents or width
    if documents < width:
        raise UnreadableError(f"--documents {documents} is fewer than the table's {width} columns")
    if df is not None:
        words, present = list(rows), (counts > 0).sum(axis=1)
        if df.max() > documents:
            raise UnreadableError(
                f'"{brief(words[df.argmax()])}" has df {df.max()}, but there are {documents} documents. '
                "Give the size of the whole collection with --documents"
            )
        if (short := df < present).any():
            word = short.argmax()
            raise UnreadableError(f'"{brief(words[word])}" has df {df[word]} but occurs in {present[word]} columns')
    titles = [(column or str(n)).encode() for n, column in enumerate(np.array(header)[~is_df].tolist(), 1)]
    sizes = {"passage_tokens": 1, "passage_text": 1, "document_passages": width + 1}
    sizes |= {"document_file": width, "document_group": width}
    arrays = {array: np.zeros(sizes.get(array, 0), kind) for array, kind in LAYOUT.items()}
    arrays["names"] = np.frombuffer(b"".join(titles), np.uint8)
    arrays["document_names"] = np.cumsum([0, *map(len, titles)])
    table = CountTable(counts, df, documents)
    return Corpus(name, list(rows), counts.sum(axis=1), arrays, [name], reading, report, table=table)
