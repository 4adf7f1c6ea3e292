"""Build a saved index: stream the text to disk, then store the stages that take longest."""

import gc
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.corpus import Corpus, load
from wordkin.corpus.base.cluster import connect
from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.parallel import THREADS, Runner
from wordkin.corpus.base.scratch import Scratch
from wordkin.corpus.files.atomic import check_target, explained, writing
from wordkin.corpus.files.index_file import is_index, write_index
from wordkin.corpus.files.working import working_folder
from wordkin.corpus.loading import read_text
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.filtering import narrow
from wordkin.corpus.model.grouping import by_field, documents_of_groups
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.model.subset import take
from wordkin.corpus.sharing import for_an_index
from wordkin.engine.layers.copies import without_copies
from wordkin.engine.numeric.sparse import to_arrays
from wordkin.engine.pipeline import reduction, rows, stages
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.engine.pipeline.word_order import blocks
from wordkin.engine.pipeline.workbench import Workbench

_CHUNK = 1 << 22  # cells


def build_index(
    sources: Sequence[str] | Corpus,
    path: str | os.PathLike[str],
    reading: Mapping[str, Any],
    settings: Mapping[str, Any],
    force: bool = False,
    scheduler: str | None = None,
    keep_columns: Sequence[str] | None = None,
    review: Callable[[Workbench], Workbench] = lambda bench: bench,
) -> Corpus:
    """Write the index, and return it opened. `review` sees all that was read, and may change the settings."""
    target = Path(path)
    check_target(target, force, sources.paths if isinstance(sources, Corpus) else [Path(each) for each in sources])
    with ExitStack() as stack:
        stack.enter_context(explained(target))
        # A cluster's workers may be other users of the same group.
        scratch = Scratch(stack.enter_context(working_folder(target.parent, 0o750 if scheduler else 0o700)))
        runner = stack.enter_context(connect(scheduler, scratch)) if scheduler else THREADS
        corpus = sources if isinstance(sources, Corpus) else _read(sources, target, reading, scratch, runner)
        named = () if isinstance(sources, Corpus) or corpus.report.from_index else sources
        bench = _narrowed(review(Workbench(corpus, **settings)), named, keep_columns)
        _write(bench, target, force, scratch, runner)
        del corpus, bench
        gc.collect()  # Windows cannot remove the scratch files while an array still maps them
    return load(target)


def _read(sources: Sequence[str], target: Path, reading: Mapping[str, Any], scratch: Scratch, runner: Runner) -> Corpus:
    if reading.get("counts") or (len(sources) == 1 and is_index(Path(sources[0]))):
        return load(*sources, **reading)
    ours = [scratch.folder, target] if is_index(target) else [scratch.folder]
    return read_text(sources, Reading(**reading), None, scratch, runner, leave_out=ours)


def _narrowed(bench: Workbench, sources: Sequence[str], keep_columns: Sequence[str] | None) -> Workbench:
    """The same settings on just what the index may hold. It has no other documents, so it needs no filter."""
    settings, corpus = bench.settings, bench.source
    corpus.need_running_text(N_("An index needs running text, and {name} is a table of counts."))
    if settings.conditions:
        corpus = narrow(corpus, settings.conditions)
    if settings.drop_duplicates:
        corpus = without_copies(corpus)
    if settings.groups:
        corpus = take(corpus, documents_of_groups(bench.whole, settings.groups))
    if keep_columns is not None and settings.by and (needed := by_field(corpus, settings.by)) in corpus.report.columns:
        keep_columns = [*keep_columns, needed]
    corpus = for_an_index(corpus, sources, len(corpus) < len(bench.source), keep_columns)
    return Workbench(
        replace(corpus, presets={}), **asdict(settings) | {"where": "", "group": "", "drop_duplicates": False}
    )


def _write(bench: Workbench, target: Path, force: bool, scratch: Scratch, runner: Runner) -> None:
    bench.runner = runner
    stored = _stages(bench, scratch)
    with writing(target, force, bench.source.paths) as file:
        write_index(file, bench.source, asdict(bench.settings), stored)


def _stages(bench: Workbench, scratch: Scratch) -> dict[str, Mapping[str, Array]]:
    stored: dict[str, Mapping[str, Array]] = {stages.bow.label(bench): _bow_on_disk(bench, scratch)}
    if rows.can_use_rows(bench):
        for distance in range(1, max(rows.WIDEST, bench.settings.window) + 1):
            stored[stages.both_sides.label(bench, distance)] = stages.both_sides(bench, distance).arrays
        stored[rows.margins.label(bench)] = asdict(rows.margins(bench))
    else:
        for distance in range(1, bench.settings.window + 1):
            stored[stages.pairs.label(bench, distance)] = to_arrays(stages.pairs(bench, distance))
    svd = reduction.decomposition(bench)
    for block in blocks(bench):
        ppmi = stages.association(block.bench)
        stored[stages.association.label(block.bench)] = {
            **to_arrays(ppmi.matrix),
            "row_sums": ppmi.row_sums,
            "column_sums": ppmi.column_sums,
            "row_keep": ppmi.row_keep,
            "column_keep": ppmi.column_keep,
        }
    stored[reduction.decomposition.label(bench)] = {
        "values": svd.values,
        "contexts": _single_if_exact(svd.contexts),
        "words": svd.words,
        "energies": svd.energies,
    }
    return stored


def _single_if_exact(values: Array) -> Array:
    single = values.astype(np.float32)
    return single if np.array_equal(single, values) else values


def _bow_on_disk(bench: Workbench, scratch: Scratch) -> dict[str, Array]:
    """The bag of words grows with the text, so it never stands in memory whole."""
    cells = 0
    largest = 0
    scratch.append("bow-indptr", np.zeros(1, np.int64))
    for block in stages.bow_blocks(bench):
        scratch.append("bow-data", block.data)
        scratch.append("bow-indices", block.indices)
        scratch.append("bow-indptr", block.indptr[1:].astype(np.int64) + cells)
        cells += block.nnz
        largest = max(largest, int(block.data.max(initial=0)))
    arrays = {name: scratch.finish(f"bow-{name}") for name in ("data", "indices", "indptr")}
    if cells and largest < 1 << 16:
        for start in range(0, cells, _CHUNK):
            counts = arrays["data"][start : start + _CHUNK]
            scratch.append("bow-narrow", counts.astype(np.min_scalar_type(largest)))
        arrays["data"] = scratch.finish("bow-narrow")
    return arrays | {"shape": np.array([len(bench.corpus), len(vocabulary(bench).words)])}
