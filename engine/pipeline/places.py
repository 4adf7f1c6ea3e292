"""A query as a set of places in the text, and the contexts around those places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.limits import need_memory
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.base.parallel import THREADS, sum_in_pairs
from wordkin.corpus.model.corpus import Array
from wordkin.engine.formulas import tfidf
from wordkin.engine.formulas.cooccurrence import decay_weight
from wordkin.engine.numeric.ranking import Lazy, rank
from wordkin.engine.numeric.sparse import Matrix, matrix_of
from wordkin.engine.numeric.spellings import JoinedWords
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.occurrences import (
    Meetings,
    document_bounds,
    find,
    meetings,
    positions,
    positions_of,
    window_offsets,
)
from wordkin.engine.pipeline.patterns import ANY, Glob, Phrase, Slot, is_gap, is_pattern, phrases
from wordkin.engine.pipeline.vocabulary import context_size, row_of, vocabulary, word_id
from wordkin.engine.pipeline.workbench import Workbench, stage

_PLACES = 1 << 14  # that are looked around at a time


@dataclass(frozen=True)
class Places:
    """Where a query matches, in the order of the text. No two start at the same token."""

    starts: Array  # among the tokens of `bench.corpus`
    lengths: Array  # in tokens
    forms: Sequence[tuple[str, int]]  # what was matched, without layers, and how often, most frequent first
    unmatched: tuple[str, ...] = ()  # alternatives that are no word of the corpus

    def __len__(self) -> int:
        return len(self.starts)

    def within(self, corpus: Corpus, document: int) -> slice:
        return slice(*np.searchsorted(self.starts, corpus.offsets[document : document + 2]))


def places(bench: Workbench, text: str) -> Places:
    """Where a word, a pattern such as whale* or love|loved, or a phrase such as "the * whale" stands."""
    bench.corpus.need_running_text(N_("Finding a query's places needs running text, and {name} is a table of counts."))
    return _places(with_every_token(bench), text)


def occurring(bench: Workbench, text: str) -> Places:
    """The places of a query that must have some."""
    found = places(bench, text)
    if not len(found):
        raise InputError(tr("The words of {query} occur, but never as this phrase.", query=brief(text)))
    return found


def with_every_token(bench: Workbench) -> Workbench:
    """A stop phrase keeps its places, as a stop word does."""
    return bench.using(stop_words=()) if bench.stop_phrases else bench


@stage()
def _places(bench: Workbench, text: str) -> Places:
    corpus = bench.corpus
    asked = sorted(phrases(bench.lexicon, text), key=len, reverse=True)
    slots = [slot for phrase in asked for slot in phrase if not is_gap(slot)]
    unmatched = tuple(dict.fromkeys(each for slot in slots for each in slot if not len(_ids(bench, (each,)))))
    possible = [phrase for phrase in asked if all(is_gap(slot) or len(_ids(bench, slot)) for slot in phrase)]
    if not possible:
        _refuse(bench, next(slot for slot in slots if not len(_ids(bench, slot)))[0])
    if (
        len(possible) == len(possible[0]) == 1
        and corpus is corpus.surface
        and len(ids := _ids(bench, possible[0][0])) == 1
    ):
        word = corpus.words[ids[0]]  # none of whose places need be read yet
        starts = positions(bench, word)
        return Places(starts, np.broadcast_to(np.int32(1), len(starts)), [(word, len(starts))], unmatched)
    found = [_starts(bench, phrase) for phrase in possible]
    starts = np.concatenate(found)
    lengths = np.repeat(np.array([len(phrase) for phrase in possible], np.int32), list(map(len, found)))
    if len(found) > 1:  # of those that start together, the longest comes first
        starts, first = np.unique(starts, return_index=True)
        lengths = lengths[first]
    return Places(starts=starts, lengths=lengths, forms=_forms(corpus, starts, lengths), unmatched=unmatched)


def _refuse(bench: Workbench, spelling: str) -> None:
    if isinstance(spelling, Glob):
        if bench.settings.lemmas or bench.settings.phrases:
            written = bench.using(lemmas=False, phrases=False)
            if count := int(written.corpus.counts[_matching(written, spelling)].sum()):
                raise InputError(
                    ngettext(
                        "{pattern} matches no lemma or phrase. Turn those off to find its {count:,} written use.",
                        "{pattern} matches no lemma or phrase. Turn those off to find its {count:,} written uses.",
                        count,
                        pattern=brief(spelling),
                    )
                )
        raise InputError(tr("No word matches {pattern} in the documents in use.", pattern=brief(spelling)))
    word_id(bench, spelling)


@stage()
def _spellings(bench: Workbench) -> JoinedWords:
    return JoinedWords.of(bench.corpus.words)


def prepare_patterns(bench: Workbench) -> None:
    """So that the first pattern does not wait for the list of spellings."""
    _spellings(with_every_token(bench))


@stage()
def _matching(bench: Workbench, glob: str) -> Array:
    return np.array(_spellings(bench).matching(glob.split(ANY)), np.int64)


def _ids(bench: Workbench, slot: Slot) -> Array:
    ids = bench.corpus.ids
    words = np.array([ids[each] for each in slot if not isinstance(each, Glob) and each in ids], np.int64)
    return np.concatenate([words, *(_matching(bench, each) for each in slot if isinstance(each, Glob))])


def _starts(bench: Workbench, phrase: Phrase) -> Array:
    """Find the rarest slot, then look beside it for the others."""
    corpus = bench.corpus
    wanted = {}
    for offset, slot in enumerate(phrase):
        if not is_gap(slot):
            wanted[offset] = np.zeros(len(corpus.words), bool)
            wanted[offset][_ids(bench, slot)] = True
    rarest = min(wanted, key=lambda offset: corpus.counts[wanted[offset]].sum())
    ids = np.flatnonzero(wanted.pop(rarest))
    at = (positions(bench, corpus.words[ids[0]]) if len(ids) == 1 else positions_of(bench, ids)) - rarest
    if len(phrase) == 1:
        return np.asarray(at)
    for offset, accepted in wanted.items():
        at = at[accepted[corpus.tokens.take(at + offset, mode="clip")]]
    start, stop = document_bounds(bench, at + rarest)
    return np.asarray(at[(at >= start) & (at + len(phrase) <= stop)])


def _forms(corpus: Corpus, starts: Array, lengths: Array) -> Sequence[tuple[str, int]]:
    """Number the places so that those with the same tokens share a number, and count each number."""
    starts, stops = corpus.on_surface(starts), corpus.on_surface(starts + lengths)
    corpus, lengths = corpus.surface, stops - starts
    numbers = np.zeros(len(starts), np.int64)
    for offset in range(int(lengths.max(initial=0))):
        following = np.where(offset < lengths, corpus.tokens.take(starts + offset, mode="clip") + 1, 0)
        if following.min() < following.max():
            numbers = numbers * (len(corpus.words) + 1) + following
        if numbers.max() > len(corpus.words):
            numbers = np.unique(numbers, return_inverse=True)[1]
    counts = np.bincount(numbers)
    examples = np.zeros(len(counts), np.int64)
    examples[numbers] = np.arange(len(numbers))
    used = np.flatnonzero(counts > 0)
    order = rank(used, counts[used].astype(float)).items
    counts, examples = counts[order], examples[order]

    def form(i: int) -> tuple[str, int]:
        start = int(starts[examples[i]])
        return " ".join(corpus.words_between(start, start + int(lengths[examples[i]]))), int(counts[i])

    return Lazy(len(order), form)


@stage()
def place_documents(bench: Workbench, text: str) -> tuple[Array, Array]:
    """The documents that hold a query, and its count in each."""
    return by_document(bench.corpus, occurring(bench, text).starts)


def by_document(corpus: Corpus, starts: Array) -> tuple[Array, Array]:
    if len(starts) > len(corpus):
        counts = np.diff(np.searchsorted(starts, corpus.offsets))
        return np.flatnonzero(counts), counts[counts > 0]
    documents = corpus.document_at(starts)
    firsts = np.flatnonzero(np.diff(documents, prepend=-1))
    return documents[firsts], np.diff(firsts, append=len(documents))


def surroundings(bench: Workbench, starts: Array, lengths: Array) -> Iterator[tuple[int, Array, float]]:
    """For each offset in the window: the word id there for each place, and the weight.

    Outside the place's document, the id is the number of words.
    The window starts at a place's edges, so a phrase's own words are not its contexts.
    """
    corpus, settings = bench.corpus, bench.settings
    offsets = window_offsets(settings.window, settings.side)
    need_memory(80 * len(offsets) * len(starts))
    start, stop = document_bounds(bench, starts)
    last = starts + lengths - 1
    there = np.array([starts + offset if offset < 0 else last + offset for offset in offsets])
    for offset, at, ids in zip(offsets, there, corpus.tokens.take(there, mode="clip"), strict=True):
        inside = at >= start if offset < 0 else at < stop
        top, bottom = decay_weight(settings.decay, abs(offset), settings.window)
        yield offset, np.where(inside, ids, len(corpus.words)), top / bottom


def place_contexts(bench: Workbench, found: Places) -> Matrix:
    """Weighted counts, place × context. A word's places add up to its row of the co-occurrence matrix."""
    rows, size = np.append(vocabulary(bench).rows, -1), context_size(bench)
    cells = []
    for _, ids, weight in surroundings(bench, found.starts, found.lengths):
        contexts = rows[ids]
        kept = np.flatnonzero((contexts >= 0) & (contexts < size))
        cells.append((kept, contexts[kept], np.full(len(kept), weight)))
    which, contexts, weights = map(np.concatenate, zip(*cells, strict=True))
    return matrix_of((weights, (which, contexts)), shape=(len(found), size))


@stage(context_size, "window", "side", "decay")
def context_counts(bench: Workbench, text: str) -> Array:
    """A query's row of the co-occurrence matrix: the column sums of `place_contexts`, without building it."""
    found = occurring(bench, text)
    return counts_around(bench, found.starts, found.lengths)


def counts_around(bench: Workbench, starts: Array, lengths: Array) -> Array:
    def firsts() -> Iterator[int]:
        for at in range(0, len(starts), _PLACES):
            progress.report(tr("counting pairs"), at, len(starts))
            yield at

    def block(at: int) -> Array:
        run = slice(at, at + _PLACES)
        _, ids, weights = zip(*surroundings(bench, starts[run], lengths[run]), strict=True)
        return np.bincount(np.concatenate(ids), np.repeat(weights, len(ids[0])), len(bench.corpus.words) + 1)

    by_id = sum_in_pairs(THREADS.map(block, firsts()))
    return np.asarray(by_id[vocabulary(bench).ids[: context_size(bench)]])


def term_meetings(bench: Workbench, term: str, context: str) -> Meetings:
    """Each time that a context falls in the window of a word or a pattern."""
    if not is_pattern(bench.lexicon, term):
        return meetings(bench, term, context)
    found, wanted = places(bench, term), word_id(bench, context)
    each = []
    for offset, ids, weight in surroundings(bench, found.starts, found.lengths):
        met = np.flatnonzero(ids == wanted)
        each.append((met, np.full(len(met), offset), np.full(len(met), weight)))
    which, offsets, weights = map(np.concatenate, zip(*each, strict=True))
    order = np.argsort(which, kind="stable")
    return Meetings(found.starts[which[order]], offsets[order], weights[order], found.lengths[which[order]])


@stage(stages.bow)
def postings(bench: Workbench, row: int) -> tuple[Array, Array]:
    """The documents that hold a word, and its count in each."""
    if bench.corpus.table is None:
        return by_document(bench.corpus, positions_of(bench, vocabulary(bench).ids[[row]]))
    counts = stages.bow(bench)
    cells = find(counts.indices, row)
    return np.searchsorted(counts.indptr, cells.astype(counts.indptr.dtype), "right") - 1, counts.data[cells]


def term_postings(bench: Workbench, term: str) -> tuple[Array, Array]:
    return place_documents(bench, term) if is_pattern(bench.lexicon, term) else postings(bench, row_of(bench, term))


def term_idf(bench: Workbench, term: str) -> float:
    if bench.corpus.table is not None:
        return float(stages.idf(bench)[row_of(bench, term)])
    df = np.array([len(term_postings(bench, term)[0])])
    return float(tfidf.idf(df, len(bench.corpus), bench.settings.idf, bench.settings.log_base)[0])
