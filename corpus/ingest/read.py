"""Read files as a stream of passages, and put all that is skipped in the report."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import repeat

import numpy as np

from wordkin.corpus.base import limits, progress
from wordkin.corpus.base.errors import LimitError, UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import BLOCK_BYTES, Source
from wordkin.corpus.files.sources import File, too_much_text
from wordkin.corpus.formats import choose_format
from wordkin.corpus.formats.delimited import DELIMITED
from wordkin.corpus.formats.record import PLAIN_TEXT, DocumentFormat, Format, TableFormat
from wordkin.corpus.ingest.lines import cut_lines
from wordkin.corpus.ingest.paragraphs import cut_paragraphs, in_parts, without_licence
from wordkin.corpus.ingest.rows import RowWriter
from wordkin.corpus.ingest.side_tables import SideTable, describing
from wordkin.corpus.ingest.table_rows import cut_table
from wordkin.corpus.model.report import Cause, FileRead, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text import segment
from wordkin.corpus.text.own_tokens import TAGGED
from wordkin.corpus.text.passages import Batch, Cutter, Passages
from wordkin.corpus.text.tokenise import SEGMENTED

_MOST_TABLES = 20  # in a folder with more, they are the texts


@dataclass(frozen=True)
class _Measured:
    source: Source
    format: Format
    size: int


def read_files(
    found: Sequence[File], reading: Reading, report: Report, limit: int | None, beside: list[SideTable]
) -> Iterator[Batch]:
    """The tables that describe the other files are added to `beside`, and not read as text."""
    files = _without_side_tables(_measure_all(found, reading, report, limit), reading, beside)
    total = sum(file.size for file in files)
    done = passages = characters = 0
    task = tr("reading")
    if limit is not None:
        _check_lines([file.source for file in files if not file.format.binary])
    for file in files:
        batches = _passages(file, reading, report, alone=len(files) == 1)
        read, skipped = 0, report.skipped
        try:
            for batch in label(batches, reading, report):
                passages += len(batch.texts) if isinstance(batch, Passages) else 0  # lines were counted already
                if limit is not None:
                    _check_documents(passages)
                yield batch
                size = batch.size
                read += size
                characters += size
                if file.format.binary and limit is not None and characters > limit:  # its size does not tell
                    raise too_much_text(limit)
                progress.report(task, done + min(read, file.size), total)
        except UnreadableError as error:
            report.skip(file.source.file.name, 0, Cause(str(error)))
            if not read:
                report.files.pop()
        else:
            if not read and report.skipped == skipped:
                report.skip(file.source.file.name, 0, Cause(tr("holds no words"), routine=True))
        done += file.size


def read_texts(
    texts: Sequence[str], unit: str, report: Report, rows: Sequence[Mapping[str, str]] = ()
) -> Iterator[Passages]:
    """Strings that are documents already, numbered like the lines of a file."""
    cutter = Cutter(unit)
    writer = RowWriter(report, ("text",))
    group = report.files[-1].name
    batch, size = Passages(), 0
    for number, (text, row) in enumerate(zip(texts, rows or repeat({}), strict=False), 1):
        if text.strip():
            cutter.cut_text(text, number, batch, group)
        else:
            cutter.keep_whole("\n", number, batch, group)
        batch.rows += [writer.line(row)] * (len(batch.names) - len(batch.rows))
        size += len(text)
        if size > BLOCK_BYTES:
            yield from batch.split(BLOCK_BYTES)
            batch, size = Passages(), 0
    yield batch


def label(batches: Iterator[Batch], reading: Reading, report: Report) -> Iterator[Batch]:
    """Give the passages of the report's last file their file number and tokenizer.

    The first block with Chinese, Japanese or Thai in it decides for the rest of the file.
    """
    chosen: str | None = None if reading.tokenizer == "auto" else reading.tokenizer
    for batch in batches:
        if isinstance(batch, Passages) and batch.tokens and reading.keeps_own_tokens:
            chosen = TAGGED
        text = batch.beyond_ascii if chosen in (None, *SEGMENTED) else ""
        chosen = chosen or segment.choose_tokenizer(text)
        if chosen in ("chinese", "icu") and not segment.icu_installed() and segment.needs_icu(text):
            report.note(tr("install the icu extra (pip install icu4py) to segment Japanese and Thai"))
        batch.file = len(report.files) - 1
        batch.tokenizer = chosen or "words"
        if report.files[-1].tokenizer != batch.tokenizer:
            report.files[-1] = replace(report.files[-1], tokenizer=batch.tokenizer)
        yield batch


def _measure_all(files: Sequence[File], reading: Reading, report: Report, limit: int | None) -> list[_Measured]:
    """The files that can be read, each with its format. Too much text is refused before any is tokenised."""
    room = math.inf if limit is None else limit
    measured = []
    task = tr("looking at files")
    for number, file in enumerate(files):
        progress.report(task, number, len(files))
        try:
            source = Source(file, report, reading.encoding, room)
            chosen = choose_format(source, reading)
            size = chosen.measure(source)
        except UnreadableError as error:
            report.skip(file.name, 0, Cause(str(error)))
            continue
        if not (chosen.binary and isinstance(chosen, DocumentFormat)):  # whose bytes are mostly pictures and fonts
            room -= size
        if room < 0:
            raise too_much_text(limit or 0)
        measured.append(_Measured(source, chosen, size))
    # Column flags say that the only file is a table, whatever it looks like.
    if len(measured) == 1 and measured[0].format is PLAIN_TEXT and reading.names_columns and not reading.read_as:
        return [replace(measured[0], format=DELIMITED)]
    return measured


def _without_side_tables(files: list[_Measured], reading: Reading, beside: list[SideTable]) -> list[_Measured]:
    tables = [file for file in files if isinstance(file.format, TableFormat) and file.format.name != "mail"]
    tables += [
        replace(file, format=DELIMITED) for file in files if file.format is PLAIN_TEXT and _is_tabbed(file.source)
    ]
    if len(files) == 1 or len(tables) > _MOST_TABLES:
        return files
    for table in tables:
        others = [file for file in files if file.source is not table.source]
        if side := describing(table.source, table.format, [file.source.file.name for file in others], reading):
            beside.append(side)
            files = others
    return files


def _is_tabbed(source: Source) -> bool:
    """As Excel saves a sheet as text."""
    return b"\t" in source.head[:100] and "\t" in source.opening.partition("\n")[0]


def _check_lines(sources: Sequence[Source]) -> None:
    """Refuse too many lines before any is tokenised. A line costs memory as a document does, whatever the unit."""
    if sum(source.survey.line_ends for source in sources) <= limits.DIRECT_DOCUMENTS:
        return
    lines = 0
    for source in sources:
        with suppress(UnreadableError):  # the file is reported when it is read
            for block in source.aside().blocks():
                ends = np.frombuffer(block.encode().translate(None, b" \t"), np.uint8) == ord("\n")
                lines += int(np.count_nonzero(ends[1:] & ~ends[:-1]))
                _check_documents(lines)


def _check_documents(count: int) -> None:
    if count > limits.DIRECT_DOCUMENTS:
        message = N_(
            "There are more than {limit:,} documents or lines, the most that are opened directly. "
            "Build an index and open that: wordkin index SOURCE -o NAME.wk"
        )
        raise LimitError(tr(message, limit=limits.DIRECT_DOCUMENTS))


def _passages(file: _Measured, reading: Reading, report: Report, alone: bool) -> Iterator[Batch]:
    """Enter the file in the report, and read it."""
    source, chosen = file.source, file.format
    is_table = isinstance(chosen, TableFormat)
    usual = "line" if is_table or alone else "file"
    if alone and isinstance(chosen, DocumentFormat):
        usual = "paragraph"
    unit = usual if reading.unit == "auto" else reading.unit
    encoding = "" if chosen.binary else source.encoding
    shown = "row" if is_table and unit == "line" else unit
    report.files.append(FileRead(source.file.name, encoding, unit=shown, format=chosen.name, place=chosen.place))
    if isinstance(chosen, TableFormat):
        named = replace(reading, id_column=reading.id_column or chosen.id_column)
        if reading.split_at:
            report.decide(source.file.name, tr("a table is divided into rows, and not by --split-at"))
        yield from cut_table(chosen.read(source, reading), unit, source.file.group, named, report)
    elif isinstance(chosen, DocumentFormat):
        paragraphs = in_parts(without_licence(chosen.read(source, reading), report), reading, report, alone)
        yield from cut_paragraphs(paragraphs, unit, source.file.group, reading, report)
    else:
        yield from cut_lines(chosen.read(source, reading), unit, source.file.group, reading, report, alone)
