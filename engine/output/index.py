"""Build a saved index: stream the text to disk, then store the stages that take longest."""

import gc
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from wordkin.corpus import Corpus, load
from wordkin.corpus.base.cluster import connect
from wordkin.corpus.base.messages import N_
from wordkin.corpus.base.parallel import THREADS, Runner
from wordkin.corpus.base.scratch import Scratch
from wordkin.corpus.files.atomic import check_target, explained, writing
from wordkin.corpus.files.index_file import is_index, write_index
from wordkin.corpus.files.working import working_folder
from wordkin.corpus.loading import read_text
from wordkin.corpus.model.filtering import narrow
from wordkin.corpus.model.grouping import by_field, documents_of_groups
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.model.subset import take
from wordkin.corpus.sharing import for_an_index
from wordkin.engine.blocks.postings import postings
from wordkin.engine.layers.copies import without_copies
from wordkin.engine.output.stored_stages import stages_to_store
from wordkin.engine.pipeline.workbench import Workbench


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
        replace(corpus, presets={}, stages={}),
        **asdict(settings) | {"where": "", "group": "", "drop_duplicates": False},
    )


def _write(bench: Workbench, target: Path, force: bool, scratch: Scratch, runner: Runner) -> None:
    bench.runner = runner
    source = bench.source
    places = postings(scratch.holding(source.tokens), source.counts, scratch, runner)
    stored = stages_to_store(bench, places, scratch)
    with writing(target, force, bench.source.paths) as file:
        write_index(file, source, places, asdict(bench.settings), stored)
