"""A corpus as an index may hold it: without other documents, unwanted columns, or the folders above its sources."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import pick_name
from wordkin.corpus.base.messages import N_, worded
from wordkin.corpus.base.paths import short_paths
from wordkin.corpus.ingest.builder import Memory
from wordkin.corpus.ingest.rows import RowArrays, RowWriter
from wordkin.corpus.model.corpus import ROW, ROW_CELLS, ROW_STARTS, Corpus
from wordkin.corpus.model.fields import GROUP, NONE, Field, field_of, path_pattern, read_field
from wordkin.corpus.model.settings import SIDE_FILES


def for_an_index(corpus: Corpus, sources: Sequence[str], is_selection: bool, keep: Sequence[str] | None) -> Corpus:
    """`keep` names the columns to keep, or is None for all."""
    columns = corpus.report.columns
    if keep is not None:
        missing = N_('There is no column "{name}". Choose from: {choices}')
        columns = list(dict.fromkeys(pick_name(name, columns, missing) for name in keep))
    if is_selection:
        shape = path_pattern(corpus).pattern  # which the files that are left may be too few to show
        corpus = _without_other_files(corpus)
        if shape != path_pattern(corpus).pattern:
            corpus = replace(corpus, reading=replace(corpus.reading, fields=shape))
    renamed = _renamed(corpus, sources)
    # What --fields found in a folder that is no longer named is kept as columns.
    names = list(re.compile(corpus.reading.fields).groupindex)
    if not all(_is_same(read_field(corpus, name), read_field(renamed, name)) for name in names):
        columns = list(dict.fromkeys([*names, *columns]))
        renamed = replace(renamed, reading=replace(renamed.reading, fields=""))
    if is_selection or columns != corpus.report.columns:
        return _with_columns(renamed, [read_field(corpus, name) for name in columns])
    return renamed


def _is_same(one: Field, other: Field) -> bool:
    return one.values == other.values and np.array_equal(one.codes, other.codes)


def _without_other_files(corpus: Corpus) -> Corpus:
    report = corpus.report
    used, numbers = np.unique(corpus.arrays["document_file"], return_inverse=True)
    files = [report.files[number] for number in used.tolist()]
    kept = {file.name for file in files}
    others = {*(file.name for file in report.files), *(skip.file for skip in report.skips)} - kept
    notes = [note for note in report.notes if not any(name in note for name in others)]
    groups = field_of(GROUP, corpus.groups, corpus.arrays["document_group"])
    return replace(
        corpus,
        name=short_paths([files[0].name])[files[0].name],
        arrays={**corpus.arrays, "document_file": numbers.astype(np.int32), "document_group": groups.codes},
        groups=groups.values,
        report=replace(report, files=files, skips=[], unlisted={}, notes=notes),
    )


def _renamed(corpus: Corpus, sources: Sequence[str]) -> Corpus:
    report = corpus.report
    old = {*(file.name for file in report.files), *(skip.file for skip in report.skips), *corpus.groups}
    # The files of an older index are their own sources. Those of one folder are named from inside it already.
    roots = sources or [name for name in old if PurePath(name).is_absolute()]
    is_one_folder = len(sources) == 1 and Path(sources[0]).is_dir()
    short = {} if is_one_folder else {PurePath(root): name for root, name in short_paths(roots).items()}

    def rename(name: str) -> str:
        path = PurePath(name)
        root = next((each for each in (path, *path.parents) if each in short), None)
        return name if root is None else str(short[root] / path.relative_to(root))

    new = {name: rename(name) for name in sorted(old, key=len, reverse=True) if name}
    folders = sorted({f"{root.parent}{os.sep}" for root in short if root.parent.name}, key=len, reverse=True)

    side_files: dict[str, Any] = {name: PurePath(getattr(corpus.reading, name)).name for name in SIDE_FILES}

    def reworded(text: str) -> str:
        text = worded(text, "en")
        for name in (each for each in new if each in text):
            text = text.replace(name, new[name])
        return reduce(lambda rest, folder: rest.replace(folder, ""), folders, text)

    return replace(
        corpus,
        name=reworded(corpus.name),
        groups=corpus.groups if corpus.reading.group_column else [new.get(name, name) for name in corpus.groups],
        reading=replace(corpus.reading, **side_files),
        report=replace(
            report,
            files=[replace(file, name=new[file.name]) for file in report.files],
            skips=[replace(skip, file=new.get(skip.file, skip.file)) for skip in report.skips],
            notes=list(map(reworded, report.notes)),
        ),
    )


def _with_columns(corpus: Corpus, columns: Sequence[Field]) -> Corpus:
    report = replace(corpus.report, columns=[each.name for each in columns])
    sink = Memory()
    writer, rows = RowWriter(report, ()), RowArrays(sink.append)
    cells = [
        np.array([value if value != NONE else "" for value in each.values], object)[each.codes] for each in columns
    ]
    rows.add([writer.line(dict(zip(report.columns, row, strict=True))) for row in zip(*cells, strict=True)])
    arrays = {name: corpus.arrays[name] for name in corpus.arrays if name not in (ROW, ROW_STARTS, ROW_CELLS)}
    return replace(corpus, report=report, arrays=arrays | {name: sink.finish(name) for name in rows.finish()})
