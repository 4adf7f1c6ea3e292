"""The ways in: paths, or a list of strings."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import InputError, SettingError
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.base.options import options_of
from wordkin.corpus.base.parallel import THREADS, Runner
from wordkin.corpus.files.archives import unpacked
from wordkin.corpus.files.index_file import is_index, open_index
from wordkin.corpus.files.sources import find_files, one_file
from wordkin.corpus.files.wordlists import read_user_words
from wordkin.corpus.formats import named_format
from wordkin.corpus.formats.count_table import read_counts
from wordkin.corpus.formats.documents.sheets import SHEET
from wordkin.corpus.ingest.builder import Sink, build
from wordkin.corpus.ingest.read import label, read_files, read_texts
from wordkin.corpus.ingest.rows import given_rows
from wordkin.corpus.ingest.side_tables import read_side_table, with_side_table
from wordkin.corpus.model.corpus import Corpus
from wordkin.corpus.model.fields import read_field, unmatched_notes, unmatched_paths
from wordkin.corpus.model.grouping import with_groups
from wordkin.corpus.model.report import FileRead, Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text import segment
from wordkin.corpus.text.normalise import well_formed

_FOR_TABLES = ("text_column", "group_column", "id_column", "sheet", "counts")


def load(*sources: str | os.PathLike[str], **reading: Any) -> Corpus:
    """Read files, folders or `-` for standard input, or open a saved index.

    The keywords are the reading flags, such as `unit="sentence"` or `text_column="body"`.
    """
    if not sources or not all(isinstance(source, str | os.PathLike) for source in sources):
        raise InputError(tr("load takes one or more paths; for a list of documents use from_texts"))
    paths = [os.fspath(source) for source in sources]
    options = Reading.of(**reading)
    if len(paths) == 1 and is_index(Path(paths[0])):
        flags = {name: getattr(options, name) for name in reading if name != "fields_from"}
        return _with_named_table(open_index(Path(paths[0]), flags), options)
    if not options.counts:
        return read_text(paths, options, limits.DIRECT_BYTES)
    if len(paths) > 1:
        raise SettingError(tr("--counts reads one table at a time"))
    corpus = read_counts(one_file(paths[0]), options)
    if options.names_columns or options.unit != "auto":
        corpus.report.note(tr("--unit and the column flags do not apply to a table of counts"))
    if not options.encoding:
        corpus.report.note_guessed_encodings()
    return corpus


def read_text(
    paths: Sequence[str],
    reading: Reading,
    limit: int | None,
    sink: Sink | None = None,
    runner: Runner = THREADS,
    leave_out: Sequence[Path] = (),
) -> Corpus:
    _check_tokenizer(reading)
    if reading.read_as:
        named_format(reading.read_as)  # refuse a wrong name before any file is opened
    first = "stdin" if paths[0] == "-" else well_formed(Path(paths[0]).name or paths[0])
    others = len(paths) - 1
    name = ngettext("{first} and {count} more", "{first} and {count} more", others, first=first) if others else first
    report = Report()
    beside = [read_side_table(reading)] if reading.fields_from else []
    tables = [Path(one_file(reading.fields_from).path)] if reading.fields_from else []
    files = find_files(paths, report, limit, [*leave_out, *tables])
    with unpacked(files, report, limit, reading.encoding) as members:
        batches = read_files(members, reading, report, limit, beside)
        corpus = build(name, batches, reading, report, read_user_words(reading), sink, runner)
    corpus = reduce(with_side_table, beside, corpus)
    report = corpus.report
    grouped_beside = [each for each in report.columns if beside and each.casefold() == reading.group_column.casefold()]
    if grouped_beside:
        groups = read_field(corpus, grouped_beside[0])
        corpus = with_groups(corpus, groups, range(len(groups.values)))
    if reading.sheet and not any(file.format == SHEET.name for file in report.files):
        report.note(tr("--sheet applies only to Excel and OpenDocument workbooks"))
    if reading.names_columns and not grouped_beside and not all(file.column for file in report.files):
        report.note(tr("the column flags do not apply to the files of plain text"))
    if not reading.encoding:
        report.note_guessed_encodings()
    if reading.fields:
        unmatched_paths(corpus, reading.fields)  # refuses a pattern that matches no file
        report.notes += unmatched_notes(corpus)
    return replace(corpus, paths=[*(Path(file.path) for file in files), *tables])


def _with_named_table(index: Corpus, reading: Reading) -> Corpus:
    """An index holds the fields of the table that it was built with, and can be given more."""
    if not reading.fields_from:
        return index
    corpus = with_side_table(index, read_side_table(reading))
    named = replace(corpus.reading, fields_from=reading.fields_from)
    return replace(corpus, reading=named, paths=[*index.paths, Path(one_file(reading.fields_from).path)])


def from_texts(texts: Iterable[str], *, name: str = "texts", fields: Any = None, **reading: Any) -> Corpus:
    """A corpus with one document for each string, even an empty one. It takes the keywords of `load`.

    `fields` is a data frame, a list of values for each name as in `{"year": [1980, 1981]}`, or a dict for each text.
    """
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise InputError(tr("from_texts takes a list of strings; for a file use load"))
    if isinstance(texts, Mapping) or hasattr(texts, "columns"):
        raise InputError(tr('from_texts takes the texts alone, as in from_texts(table["text"], fields=table)'))
    documents = [texts] if isinstance(texts, str) else list(texts)
    if not all(isinstance(text, str) for text in documents):
        raise InputError(tr("Every document must be a string; drop or fill the missing values first"))
    options = Reading.of(**reading)
    for option in options_of(options).values():
        if option.name in _FOR_TABLES and getattr(options, option.name):
            message = N_("{flag} applies to a table in a file, and {name} is plain text. Drop it, or open a table")
            raise SettingError(tr(message, flag=option.flag, name=name))
    if isinstance(fields, str) and fields:
        raise SettingError(tr("--fields reads the paths of files, and {name} has none. Drop it", name=name))
    rows = () if fields is None or isinstance(fields, str) else given_rows(fields, len(documents))
    for flag, given in (
        ("--read-as", options.read_as),
        ("--split-at", options.split_at),
        ("--fields-from", options.fields_from),
    ):
        if given:
            raise SettingError(tr("{flag} applies to files, and {name} is read already. Drop it", flag=flag, name=name))
    _check_tokenizer(options)
    unit = "line" if options.unit == "auto" else options.unit
    report = Report([FileRead(name, unit=unit)])
    batches = label(read_texts(list(map(well_formed, documents)), unit, report, rows), options, report)
    return build(name, batches, options, report, read_user_words(options), keep_empty=unit == "line")


def _check_tokenizer(reading: Reading) -> None:
    if reading.tokenizer == "icu" and not segment.icu_installed():
        raise InputError(
            tr(
                "--tokenizer icu is not available: "
                "install the icu extra (pip install icu4py) to segment Japanese and Thai"
            )
        )
