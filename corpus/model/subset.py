"""New corpora from the documents of old ones, without tokenising anything again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordkin.corpus.model.corpus import LAYOUT, LEMMAS, NO_LEMMA, ORIGIN, ROW, ROW_CELLS, ROW_STARTS, Array, Corpus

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
    arrays = {name: np.concatenate([ours[name], theirs[name]], dtype=kind) for name, kind in LAYOUT.items()}
    lemma_words, renumber = _unite(first.lemma_words, second.lemma_words)
    if lemma_words:
        arrays[LEMMAS] = np.concatenate([first.lemmas, np.append(renumber, NO_LEMMA)[second.lemmas]], dtype=np.int32)
    return replace(first, words=words, counts=counts, arrays=arrays, stages={}, lemma_words=lemma_words)


def _unite(first: Sequence[str], second: Sequence[str]) -> tuple[list[str], Array]:
    """The words of both lists, and the new number of each word of the second."""
    ids = dict(zip(first, range(len(first)), strict=True))
    renumber = np.array([ids.setdefault(word, len(ids)) for word in second], np.int32)
    return list(ids), renumber


def take(corpus: Corpus, documents: Array) -> Corpus:
    """The given documents in the given order, exactly as if only they had been read."""
    old = corpus.arrays
    new: dict[str, Array] = {}
    all_passages = np.arange(len(old["passage_line"]))
    new["document_passages"], passages = _slices(old["document_passages"], all_passages, documents)
    new["document_names"], new["names"] = _slices(old["document_names"], old["names"], documents)
    new["passage_text"], new["text"] = _slices(old["passage_text"], old["text"], passages)
    new["passage_tokens"], tokens = _slices(old["passage_tokens"], old["tokens"], passages)
    new["passage_line"] = old["passage_line"][passages]
    new |= {name: old[name][documents] for name in ("document_file", "document_group", ROW, ORIGIN) if name in old}
    new |= {name: old[name] for name in (ROW_STARTS, ROW_CELLS) if name in old}

    words, new["tokens"] = in_use(corpus.words, tokens)
    lemma_words: list[str] = []
    if corpus.lemma_words:
        _, lemmas = _slices(old["passage_tokens"], corpus.lemmas, passages)
        given = lemmas != NO_LEMMA
        lemma_words, lemmas[given] = in_use(corpus.lemma_words, lemmas[given])
        if lemma_words:
            new[LEMMAS] = lemmas
    counts = np.bincount(new["tokens"])
    return replace(corpus, words=words, counts=counts, arrays=new, stages={}, lemma_words=lemma_words)


def in_use(words: Sequence[str], ids: Array) -> tuple[list[str], Array]:
    """The words that occur, in order of first appearance, and the ids in that numbering."""
    first_seen = np.full(len(words), len(ids))
    np.minimum.at(first_seen, ids, np.arange(len(ids)))
    used = np.argsort(first_seen, kind="stable")[: np.count_nonzero(first_seen < len(ids))]
    renumber = np.zeros(len(words), np.int32)
    renumber[used] = np.arange(len(used))
    return [words[word] for word in used.tolist()], renumber[ids]


def _slices(starts: Array, data: Array, chosen: Array) -> tuple[Array, Array]:
    """The new starts and the data of the chosen slices. Neighbouring slices are copied in one go."""
    begin, end = starts[chosen], starts[chosen + 1]
    breaks = np.flatnonzero(begin[1:] != end[:-1])
    runs = zip(begin[np.r_[0, breaks + 1]].tolist(), end[np.r_[breaks, -1]].tolist(), strict=True)
    return np.r_[0, np.cumsum(end - begin)], np.concatenate([data[a:b] for a, b in runs])
