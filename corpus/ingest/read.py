"""Read files as a stream of passages, and put all that is skipped in the report."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, filterfalse, islice

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.files.decode import BLOCK_BYTES, Survey, blocks, survey
from wordkin.corpus.files.sources import File, too_much_text
from wordkin.corpus.formats import Record, parquet, reader_for
from wordkin.corpus.formats.columns import choose_columns
from wordkin.corpus.model.report import ABOVE_HEADER, FileRead, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text import segment
from wordkin.corpus.text.passages import Cutter, Passages


def read_files(found: Sequence[File], reading: Reading, report: Report, limit: int | None) -> Iterator[Passages]:
    files = _survey_all(found, reading, report, limit)
    total, done = sum(file.size for file in files), 0
    for surveyed in files:
        reader = reader_for(surveyed, reading, alone=len(files) == 1)
        usual = "line" if reader or len(files) == 1 else "file"
        unit = usual if reading.unit == "auto" else reading.unit
        shown = "row" if reader and unit == "line" else unit
        report.files.append(FileRead(surveyed.file.name, surveyed.encoding, unit=shown))
        group = surveyed.file.group
        if reader:
            batches = _rows(reader(surveyed, reading), unit, group, reading, report)
        else:
            batches = _lines(blocks(surveyed), unit, group)
        read = 0
        try:
            for batch in label(batches, reading, report):
                yield batch
                read += sum(map(len, batch.texts))
                progress.report("reading", done + min(read, surveyed.size), total)
        except UnreadableError as error:
            report.skip(surveyed.file.name, 0, str(error))
            if not read:
                report.files.pop()
        done += surveyed.size


def read_texts(texts: Sequence[str], unit: str, report: Report) -> Iterator[Passages]:
    """Strings that are documents already, numbered like the lines of a file."""
    records = ((number, {"text": text}) for number, text in enumerate(texts, 1))
    return _cut_rows(records, unit, report.files[-1].name, ("text", "", ""), report)


def label(batches: Iterator[Passages], reading: Reading, report: Report) -> Iterator[Passages]:
    """Give the passages of the report's last file their file number and tokenizer.

    The first block with Chinese, Japanese or Thai in it decides for the rest of the file.
    """
    chosen = None if reading.tokenizer == "auto" else reading.tokenizer
    for batch in batches:
        text = "" if chosen in ("words", "whitespace", "chars") else "\n".join(filterfalse(str.isascii, batch.texts))
        chosen = chosen or segment.choose_tokenizer(text)
        if chosen in ("chinese", "icu") and not segment.icu_installed() and segment.needs_icu(text):
            report.note(segment.ICU_ADVICE)
        batch.file, batch.tokenizer = len(report.files) - 1, chosen or "words"
        report.files[-1] = replace(report.files[-1], tokenizer=batch.tokenizer)
        yield batch


def _survey_all(files: Sequence[File], reading: Reading, report: Report, limit: int | None) -> list[Survey]:
    room = math.inf if limit is None else limit
    surveys = []
    for number, file in enumerate(files):
        progress.report("looking at files", number, len(files))
        try:
            surveyed = survey(file, reading.encoding, room, report)
            if not surveyed.encoding:
                surveyed = replace(surveyed, size=parquet.text_size(surveyed))
        except UnreadableError as error:
            report.skip(file.name, 0, str(error))
            continue
        if (room := room - surveyed.size) < 0:
            raise too_much_text(limit or 0)
        surveys.append(surveyed)
    return surveys


def _lines(text: Iterator[str], unit: str, group: str) -> Iterator[Passages]:
    cutter, first = Cutter(unit), 1
    for block in text:
        batch, lines = Passages(), block[:-1].split("\n")
        cutter.cut(lines, range(first, first + len(lines)), batch, group)
        first += len(lines)
        yield from _split(batch) if len(block) > 2 * BLOCK_BYTES else (batch,)


def _split(batch: Passages) -> Iterator[Passages]:
    """Divide the pieces of a very long line into batches of ordinary size."""
    done, step = 0, max(1, BLOCK_BYTES * len(batch.texts) // max(1, sum(map(len, batch.texts))))
    for at in range(0, len(batch.texts), step):
        part = slice(at, at + step)
        documents = slice(done, done := done + sum(batch.starts[part]))
        yield Passages(
            batch.texts[part], batch.lines[part], batch.starts[part], batch.groups[documents], batch.names[documents]
        )


def _rows(records: Iterator[Record], unit: str, group: str, reading: Reading, report: Report) -> Iterator[Passages]:
    file, sample = report.files[-1], list(islice(records, 1000))
    cells = [record for _, record in sample if not isinstance(record, str)]
    if not cells:
        causes = [f"line {line}: {cause}" for line, cause in sample if cause != ABOVE_HEADER]
        raise UnreadableError(
            f"no row can be read; {causes[0]}" if causes else "the table has no rows below its header"
        )
    columns = choose_columns(cells, reading)
    report.files[-1] = replace(file, column=columns.text)
    if columns.guessed:
        report.note(f'the text is taken from column "{columns.text}"; --text-column chooses another')
    yield from _cut_rows(chain(sample, records), unit, group, (columns.text, columns.group, columns.name), report)


def _cut_rows(
    records: Iterator[Record], unit: str, group: str, columns: tuple[str, str, str], report: Report
) -> Iterator[Passages]:
    text_column, group_column, name_column = columns
    file, cutter, batch, size = report.files[-1].name, Cutter(unit), Passages(), 0
    for line, record in records:
        if isinstance(record, str):
            report.skip(file, line, record)
        elif not (text := record.get(text_column, "")) or text.isspace():
            report.skip(file, line, f'empty row: nothing in column "{text_column}"')
        else:
            parts = text.split("\n") if unit in ("sentence", "paragraph") else [text]
            cutter.cut(
                [*(part + "\n" for part in parts), ""],
                [line] * (len(parts) + 1),
                batch,
                (record.get(group_column, "").strip() or "(none)") if group_column else group,
                record.get(name_column, "").strip() if name_column else "",
            )
            if (size := size + len(text)) > BLOCK_BYTES:
                yield from _split(batch) if size > 2 * BLOCK_BYTES else (batch,)
                batch, size = Passages(), 0
    yield batch
