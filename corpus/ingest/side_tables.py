"""A table beside the texts, whose rows give files or documents their fields."""

import json
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError, UnreadableError, some
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.files.sources import one_file
from wordkin.corpus.formats import choose_format
from wordkin.corpus.formats.columns import TEXT_NAMES
from wordkin.corpus.formats.delimited import DELIMITED
from wordkin.corpus.formats.nested import Listed
from wordkin.corpus.formats.record import Format, TableFormat
from wordkin.corpus.ingest.builder import Memory
from wordkin.corpus.ingest.rows import RowArrays, RowWriter
from wordkin.corpus.model.corpus import NO_ROW, ROW, ROW_CELLS, Array, Corpus
from wordkin.corpus.model.fields import FILE, NONE, Field, field_of, read_field, spelling
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.model.settings import Reading

_SAMPLE = 2000  # rows
_SUFFIX = re.compile(r"(?:\.[a-z][a-z0-9]{0,5})?(?:\.(?:gz|bz2|xz))?$")

_NAMING = re.compile("(?i)file|path|doc|datei|fichier|文件")

Row = Mapping[str, str]


@dataclass(frozen=True)
class SideTable:
    name: str
    rows: Sequence[Row]


def read_side_table(reading: Reading) -> SideTable:
    """That of --fields-from."""
    file = one_file(reading.fields_from)
    try:
        source = Source(file, Report(), reading.encoding)
        chosen = choose_format(source, Reading())
        rows = list(_rows(source, chosen if isinstance(chosen, TableFormat) else DELIMITED, source.report))
    except UnreadableError as error:
        raise InputError(f"{file.name}: {error}") from None
    if fault := source.report.first_fault:
        raise InputError(str(fault))
    return SideTable(Path(file.path).name, rows)


def describing(source: Source, chosen: Format, files: Sequence[str], reading: Reading) -> SideTable | None:
    """The table, if one of its columns names half of the files, or if half of that column are their names."""
    assert isinstance(chosen, TableFormat)
    try:
        sample = list(islice(_rows(source.aside(), chosen, Report()), _SAMPLE))
    except UnreadableError:
        return None
    columns = {name.strip().casefold() for name in _columns(sample)}
    if not columns.isdisjoint(map(str.casefold, reading.text_columns)):
        return None
    # The rows of a table of texts may be numbered as the files are, by chance.
    has_text = not columns.isdisjoint(TEXT_NAMES) or any(len(cell) > 200 for row in sample for cell in row.values())
    names = _Names(files, is_files=True)
    for column in _columns(sample):
        cells = {row.get(column, "") for row in sample} - {""}
        if has_text and len(cells) < 0.8 * len(sample):  # they label its rows, and do not name them
            continue
        named = {at for cell in cells if not (has_text and cell.isdigit()) for at in names.find(cell)}
        if named and 2 * len(named) >= min(len(cells), len(files)) and (len(named) > 1 or len(cells) < 3):
            return SideTable(source.file.name, list(_rows(source, chosen, source.report)))
    return None


def _rows(source: Source, chosen: TableFormat, report: Report) -> Iterator[Row]:
    for line, record in chosen.read(source, Reading()):
        if isinstance(record, Cause):
            report.skip(source.file.name, line, record)
        else:
            yield {
                name: "; ".join(cell.items) if isinstance(cell, Listed) else cell.strip()
                for name, cell in record.items()
            }


def _columns(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


class _Names:
    """Finds what a cell names. A file also goes by any end of its path, with or without its suffix."""

    def __init__(self, values: Sequence[str], is_files: bool) -> None:
        self.is_files = is_files
        self.places: dict[str, list[int]] = {}
        for at, value in enumerate(values):
            ends = _ends(value) if is_files else [_plain(value)]
            for key in dict.fromkeys([*ends, *(_plain(_SUFFIX.sub("", end)) for end in ends if is_files)]):
                self.places.setdefault(key, []).append(at)
        self.places.pop(NONE, None)

    def find(self, cell: str) -> Sequence[int]:
        """A name that several files have names none of them."""
        keys = _ends(cell) if self.is_files else [_plain(cell)]
        found = next((self.places[key] for key in keys if key in self.places), ())
        return () if self.is_files and len(found) > 1 else found


def _ends(path: str) -> list[str]:
    parts = re.split(r"[/\\]", spelling(path))
    return [_plain("/".join(parts[at:])) for at in range(len(parts))]


def _plain(value: str) -> str:
    """A spreadsheet turns 007 into 7 or 7.0."""
    return re.sub(r"^0*(\d+)(?:\.0)?$", r"\1", spelling(value))


def with_side_table(corpus: Corpus, table: SideTable) -> Corpus:
    """Each document gains the cells of its row. Several rows for one document give it several values."""
    column, key, names = _best_key(corpus, table)
    given: list[list[Row]] = [[] for _ in key.values]
    idle = []
    for row in table.rows:
        found = names.find(row.get(column, ""))
        for at in found:
            given[at].append(row)
        if not found:
            idle.append(row.get(column) or NONE)
    report = replace(corpus.report, columns=list(corpus.report.columns), notes=list(corpus.report.notes))
    left_out = column if column.casefold() in (FILE, key.name.casefold()) else ""
    columns = [name for name in _columns(table.rows) if name != left_out]
    report.decide(
        table.name,
        tr(
            "read as fields, by its column {column}: {names}",
            column=column,
            names=some(name for name in columns if name != column),
        ),
    )
    bare = [value for value, rows in zip(key.values, given, strict=True) if not rows]
    if bare:
        report.decide(
            table.name,
            ngettext("{count:,} has no row: {names}", "{count:,} have no row: {names}", len(bare), names=some(bare, 3)),
        )
    if idle:
        report.decide(
            table.name,
            ngettext(
                "{count:,} row matches nothing: {names}",
                "{count:,} rows match nothing: {names}",
                len(idle),
                names=some(idle, 3),
            ),
        )
    cells = [
        {name: "; ".join(dict.fromkeys(filter(None, (row.get(name) for row in rows)))) for name in columns}
        for rows in given
    ]
    arrays: list[Any] = [_joined(corpus, report, cells, key.codes), corpus.arrays]
    return replace(corpus, report=report, arrays=ChainMap(*arrays))


def _best_key(corpus: Corpus, table: SideTable) -> tuple[str, Field, _Names]:
    """The column that names the most files, documents, or values of a field of its own name. Its name breaks a tie."""
    columns = sorted(_columns(table.rows[:_SAMPLE]), key=lambda name: not _NAMING.search(name))
    keys = [(read_field(corpus, FILE), columns)]
    if corpus.arrays["document_names"][-1]:
        titles = [corpus.title(document) for document in range(len(corpus))]
        keys.append((field_of("id", titles, np.arange(len(corpus))), columns))
    for name in corpus.report.columns:
        same = [each for each in columns if each.strip().casefold() == name.casefold() or name == "speaker"]
        if same:
            keys.append((read_field(corpus, name), same))
    best, most = None, 0
    for number, (key, candidates) in enumerate(keys):
        names = _Names(key.values, is_files=number == 0)
        for column in candidates:
            named = len(
                {at for cell in {row.get(column, "") for row in table.rows[:_SAMPLE]} for at in names.find(cell)}
            )
            if named > most:
                best, most = (column, key, names), named
    if best is None:
        message = N_(
            "No column of {table} names a file, such as {file}, or a document by its --id-column. "
            "Its columns are: {columns}"
        )
        raise InputError(tr(message, table=table.name, file=corpus.file(0).name, columns=some(columns)))
    return best


def _joined(corpus: Corpus, report: Report, cells: Sequence[Row], codes: Array) -> dict[str, Array]:
    """The arrays of rows, with `cells[codes[d]]` added to that of document d."""
    has_rows = ROW in corpus.arrays
    old = corpus.arrays[ROW] if has_rows else np.full(len(corpus), NO_ROW)
    lines = corpus.arrays[ROW_CELLS].tobytes().split(b"\n") if has_rows else []
    pairs, numbers = np.unique((old.astype(np.int64) - NO_ROW) * len(cells) + codes, return_inverse=True)
    writer, sink = RowWriter(report, ()), Memory()
    written = []
    for row, code in (divmod(pair, len(cells)) for pair in pairs.tolist()):
        own = {report.columns[int(key)]: cell for key, cell in json.loads(lines[row - 1]).items()} if row else {}
        written.append(writer.line(own | {name: cell for name, cell in cells[code].items() if cell or name not in own}))
    rows = RowArrays(sink.append)
    rows.add(np.array(written, object)[numbers].tolist())
    return {name: sink.finish(name) for name in rows.finish()}
