"""From the paragraphs of a document to passages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from operator import attrgetter

from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import BLOCK_BYTES
from wordkin.corpus.formats.record import Paragraph
from wordkin.corpus.ingest.articles import split_at
from wordkin.corpus.ingest.rows import RowWriter
from wordkin.corpus.ingest.speakers import with_speakers
from wordkin.corpus.model.fields import SPEAKER
from wordkin.corpus.model.report import Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.licence import Licence, mentions_gutenberg
from wordkin.corpus.text.normalise import well_formed
from wordkin.corpus.text.passages import Cutter, Passages


def without_licence(paragraphs: Iterator[Paragraph], report: Report) -> Iterator[Paragraph]:
    """Project Gutenberg names itself at the very start of its e-books and web pages."""
    opening = list(islice(paragraphs, 5))
    if not any(mentions_gutenberg(paragraph.text) for paragraph in opening):
        yield from chain(opening, paragraphs)
        return
    licence: Licence[Paragraph] = Licence(attrgetter("text"))
    yield from licence.sift(chain(opening, paragraphs))
    yield from licence.rest()
    if licence.found:
        report.decide(report.files[-1].name, tr("the Project Gutenberg licence was left out"))


def in_parts(paragraphs: Iterator[Paragraph], reading: Reading, report: Report, alone: bool) -> Iterator[Paragraph]:
    """Into articles by --split-at, and into turns if they are a transcript."""
    if reading.split_at:
        paragraphs = split_at(paragraphs, reading.split_at, report)
    return with_speakers(paragraphs, reading, report, alone) if reading.finds_speakers else paragraphs


def cut_paragraphs(
    paragraphs: Iterator[Paragraph], unit: str, file_group: str, reading: Reading, report: Report
) -> Iterator[Passages]:
    """A change of group, name, part or fields starts a document, whatever the unit."""
    cutter = Cutter(unit)
    writer = RowWriter(report, ())
    batch, size = Passages(), 0
    last_labels = last_place = None
    for paragraph in paragraphs:
        text = well_formed(paragraph.text).strip()
        if not text:
            cutter.open = cutter.open and (paragraph.runs_on or cutter.unit == "file")
            continue
        group = well_formed(paragraph.group) or file_group
        labels = group, paragraph.name, paragraph.part, paragraph.fields
        if labels != last_labels:
            cutter.open = False
            if (paragraph.name or paragraph.part) and reading.unit == "auto":
                cutter.unit = "file"
                report.files[-1] = replace(report.files[-1], unit="turn" if SPEAKER in paragraph.fields else "document")
            elif last_labels and report.files[-1].unit == "file":
                report.files[-1] = replace(report.files[-1], unit="turn")
        last_labels = labels
        if paragraph.runs_on:
            ending = "" if report.files[-1].place == "line" else "\n"  # lines with their own numbers stand apart anyway
            cutter.cut([text + ending], [paragraph.place], batch, group, paragraph.name)
        elif paragraph.tokens is None:
            lines = [line + "\n" for line in text.split("\n")]
            places = paragraph.places if len(paragraph.places) == len(lines) else [paragraph.place] * len(lines)
            cutter.cut([*lines, ""], [*places, 0], batch, group, paragraph.name)
        else:
            batch.tokens[len(batch.texts)] = paragraph.tokens
            if paragraph.lemmas is not None:
                batch.lemmas[len(batch.texts)] = paragraph.lemmas
            if paragraph.place == last_place and unit != "sentence":  # another sentence of the same line
                cutter.open = True
            last_place = paragraph.place
            cutter.keep_whole(text + "\n", paragraph.place, batch, group, paragraph.name)
        batch.rows += [writer.line(paragraph.fields)] * (len(batch.names) - len(batch.rows))
        size += len(text)
        if size > BLOCK_BYTES // 8:
            yield from batch.split(BLOCK_BYTES)
            batch, size = Passages(), 0
    yield batch
