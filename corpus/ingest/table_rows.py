"""From the rows of a table to passages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import BLOCK_BYTES
from wordkin.corpus.formats.cells import plain_cells
from wordkin.corpus.formats.columns import Columns, choose_columns
from wordkin.corpus.formats.record import Continued, Record
from wordkin.corpus.ingest.rows import RowWriter
from wordkin.corpus.model.fields import NONE, Spellings
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.passages import Cutter, Passages


def cut_table(records: Iterator[Record], unit: str, group: str, reading: Reading, report: Report) -> Iterator[Passages]:
    sample = list(islice(records, 1000))
    cells = [record for _, record in sample if not isinstance(record, Cause)]
    if not cells:
        raise _no_rows(sample)
    columns = choose_columns(cells, reading)
    report.files[-1] = replace(report.files[-1], column=columns.label)
    if columns.guessed:
        message = tr('the text is taken from column "{name}"; --text-column chooses another', name=columns.label)
        report.decide(report.files[-1].name, message)
    yield from _cut_rows(plain_cells(chain(sample, records), columns.texts, report), unit, group, columns, report)


def _no_rows(sample: list[Record]) -> UnreadableError:
    for line, cause in sample:
        if isinstance(cause, Cause) and not cause.routine:
            return UnreadableError(tr("no row can be read; line {line}: {cause}", line=line, cause=cause.text))
    return UnreadableError(tr("the table has no rows below its header"))


def _cut_rows(records: Iterator[Record], unit: str, group: str, columns: Columns, report: Report) -> Iterator[Passages]:
    file = report.files[-1].name
    empty = Cause(tr('empty row: nothing in column "{name}"', name=columns.label), kind=tr("empty row"))
    cutter = Cutter(unit)
    writer = RowWriter(report, columns.texts)
    groups = Spellings()
    between = "\n\n" if unit in ("sentence", "paragraph") else "\n"  # neither runs on from one column into the next
    batch, size = Passages(), 0
    for line, record in records:
        if isinstance(record, Cause):
            report.skip(file, line, record)
            continue
        cells = (record.get(column) for column in columns.texts)
        text = between.join([cell for cell in cells if cell and not isinstance(cell, Continued)])
        if not text or text.isspace():
            report.skip(file, line, empty)
            continue
        cutter.cut_text(
            text,
            line,
            batch,
            group=groups[record.get(columns.group, "").strip() or NONE] if columns.group else group,
            name=record.get(columns.name, "").strip() if columns.name else "",
        )
        row = writer.line(record)
        batch.rows += [row] * (len(batch.names) - len(batch.rows))
        size += len(text) + len(row)
        if size > BLOCK_BYTES:
            yield from batch.split(BLOCK_BYTES)
            batch, size = Passages(), 0
    yield batch
