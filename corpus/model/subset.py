"""New corpora from the documents of old ones, without tokenising anything again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.base.parallel import THREADS
from wordkin.corpus.model import arrays
from wordkin.corpus.model.arrays import STEP, Masked, gather
from wordkin.corpus.model.corpus import LAYOUT, LEMMAS, NO_LEMMA, ORIGIN, ROW, ROW_CELLS, ROW_STARTS, Array, Corpus

_COPIED = 1 << 22  # bytes of text, up to which a selection has its own
_STARTS = {
    "passage_tokens": "tokens",
    "passage_text": "text",
    "document_passages": "passage_line",
    "document_names": "names",
}


def join(first: Corpus, second: Corpus) -> Corpus:
    """The documents of both. They must share one numbering of files and groups."""
    words, renumber = _unite(first.words, second.words)
    ours = first.arrays
    theirs = {**second.arrays, "tokens": renumber[second.tokens]}
    for starts, data in _STARTS.items():
        theirs[starts] = theirs[starts][1:] + len(ours[data])
    counts = np.pad(first.counts, (0, len(words) - len(first.counts)))
    counts[renumber] += second.counts
    joined = {name: np.concatenate([ours[name], theirs[name]], dtype=kind) for name, kind in LAYOUT.items()}
    lemma_words, renumber = _unite(first.lemma_words, second.lemma_words)
    if lemma_words:
        joined[LEMMAS] = np.concatenate([first.lemmas, np.append(renumber, NO_LEMMA)[second.lemmas]], dtype=np.int32)
    return replace(first, words=words, counts=counts, arrays=joined, stages={}, lemma_words=lemma_words)


def _unite(first: Sequence[str], second: Sequence[str]) -> tuple[list[str], Array]:
    """The words of both lists, and the new number of each word of the second."""
    ids = dict(zip(first, range(len(first)), strict=True))
    renumber = np.array([ids.setdefault(word, len(ids)) for word in second], np.int32)
    return list(ids), renumber


def take(corpus: Corpus, documents: Array) -> Corpus:
    """The given documents in the given order, exactly as if only they had been read. Of many, it is only a mask."""
    old = corpus.arrays
    new: dict[str, Array] = {}
    by_document = _stretches(documents, documents + 1)
    new["document_passages"], by_passage = _chosen(old["document_passages"], *by_document)
    new["document_names"], in_names = _chosen(old["document_names"], *by_document)
    new["passage_text"], in_text = _chosen(old["passage_text"], *by_passage)
    new["passage_tokens"], in_tokens = _chosen(old["passage_tokens"], *by_passage)
    new["passage_line"] = gather(old["passage_line"], *by_passage)
    new["names"] = gather(old["names"], *in_names)
    text = Masked(old["text"], *in_text)
    new["text"] = text.whole() if text.nbytes <= _COPIED else text.as_array()
    per_document = "document_file", "document_group", ROW, ORIGIN
    new |= {name: gather(old[name], *by_document) for name in per_document if name in old}
    new |= {name: old[name] for name in (ROW_STARTS, ROW_CELLS) if name in old}

    words, counts, new["tokens"] = _tokens(corpus, Masked(old["tokens"], *in_tokens))
    lemma_words: list[str] = []
    if corpus.lemma_words:
        lemmas = np.array(gather(corpus.lemmas, *in_tokens))
        given = lemmas != NO_LEMMA
        lemma_words, lemmas[given] = in_use(corpus.lemma_words, lemmas[given])
        if lemma_words:
            new[LEMMAS] = lemmas
    return replace(corpus, words=words, counts=counts, arrays=new, stages={}, lemma_words=lemma_words)


def in_use(words: Sequence[str], ids: Array) -> tuple[list[str], Array]:
    """The words that occur, in order of first appearance, and the ids in that numbering."""
    used, _, renumber = _counted(ids, len(words))
    return [words[word] for word in used.tolist()], renumber[ids]


def _counted(ids: Array, size: int) -> tuple[Array, Array, Array]:
    """The ids that occur, in order of first appearance; their counts; and the place of each id among them."""
    counts, is_new, used = np.zeros(size, np.int64), np.ones(size, bool), [np.zeros(0, np.int64)]

    def count(start: int) -> tuple[Array, Array]:
        part = ids[start : start + 2 * STEP].astype(np.intp)
        return part[is_new.take(part)], np.bincount(part)  # whatever has become known by now need not be looked at

    for done, (part, found) in enumerate(THREADS.map(count, range(0, len(ids), 2 * STEP))):
        progress.report(tr("choosing documents"), done * 2 * STEP, len(ids))
        counts[: len(found)] += found
        fresh = part[is_new.take(part)]
        firsts = np.full(size, len(fresh))
        np.minimum.at(firsts, fresh, np.arange(len(fresh)))
        used.append(fresh[np.sort(firsts[firsts < len(fresh)])])
        is_new[used[-1]] = False
    order = np.concatenate(used)
    renumber = np.zeros(size, np.int32)
    renumber[order] = np.arange(len(order))
    return order, counts[order], renumber


def _tokens(corpus: Corpus, chosen: Masked) -> tuple[list[str], Array, Array]:
    """The words of the chosen tokens, their counts, and the tokens in that numbering."""
    is_short = chosen.nbytes <= arrays.KEPT
    ids = chosen.whole() if is_short else chosen.as_array()
    used, counts, renumber = _counted(ids, len(corpus.words))
    words = list(map(corpus.words.__getitem__, used.tolist()))
    if is_short:
        tokens = np.empty(len(ids), np.int32)
        parts = [slice(start, start + STEP) for start in range(0, len(ids), STEP)]
        list(THREADS.map(lambda part: renumber.take(ids[part], out=tokens[part], mode="clip"), parts))
        return words, counts, tokens
    chosen.renumber = renumber
    places_of = getattr(corpus.tokens, "places_of", None)
    if places_of and np.all(chosen.stops[:-1] <= chosen.starts[1:]):
        chosen.places_of = lambda word: chosen.from_base(places_of(used[word]))
    return words, counts, ids


def _stretches(begins: Array, ends: Array) -> tuple[Array, Array]:
    """Those that touch are made one."""
    breaks = np.flatnonzero(begins[1:] != ends[:-1])
    return begins[np.r_[0, breaks + 1]], ends[np.r_[breaks, -1]]


def _chosen(starts: Array, firsts: Array, lasts: Array) -> tuple[Array, tuple[Array, Array]]:
    """Of some stretches of slices: where each slice starts once they are put together, and their stretches of data."""
    sizes = gather(starts, firsts + 1, lasts + 1) - gather(starts, firsts, lasts)
    return np.r_[0, np.cumsum(sizes)], (starts[firsts], starts[lasts])
