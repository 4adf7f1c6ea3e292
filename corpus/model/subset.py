"""New corpora from the documents of old ones, without tokenising anything again."""

from dataclasses import replace

import numpy as np

from wordkin.corpus.model.corpus import LAYOUT, Array, Corpus

_STARTS = {
    "passage_tokens": "tokens",
    "passage_text": "text",
    "document_passages": "passage_line",
    "document_names": "names",
}


def join(first: Corpus, second: Corpus) -> Corpus:
    """The documents of both. They must share one numbering of files and groups."""
    ids = dict(first.ids)
    renumber = np.array([ids.setdefault(word, len(ids)) for word in second.words], np.int32)
    ours = first.arrays
    theirs = {**second.arrays, "tokens": renumber[second.tokens]}
    for starts, data in _STARTS.items():
        theirs[starts] = theirs[starts][1:] + len(ours[data])
    counts = np.pad(first.counts, (0, len(ids) - len(first.counts)))
    counts[renumber] += second.counts
    arrays = {name: np.concatenate([ours[name], theirs[name]], dtype=kind) for name, kind in LAYOUT.items()}
    return replace(first, words=list(ids), counts=counts, arrays=arrays, stages={})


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
    new |= {name: old[name][documents] for name in ("document_file", "document_group")}

    first_seen = np.full(len(corpus.words), len(tokens))
    np.minimum.at(first_seen, tokens, np.arange(len(tokens)))
    used = np.argsort(first_seen, kind="stable")[: np.count_nonzero(first_seen < len(tokens))]
    renumber = np.zeros(len(corpus.words), np.int32)
    renumber[used] = np.arange(len(used))
    new["tokens"] = renumber[tokens]
    words = [corpus.words[word] for word in used.tolist()]
    return replace(corpus, words=words, counts=np.bincount(new["tokens"]), arrays=new, stages={})


def _slices(starts: Array, data: Array, chosen: Array) -> tuple[Array, Array]:
    """The new starts and the data of the chosen slices. Neighbouring slices are copied in one go."""
    begin, end = starts[chosen], starts[chosen + 1]
    breaks = np.flatnonzero(begin[1:] != end[:-1])
    runs = zip(begin[np.r_[0, breaks + 1]].tolist(), end[np.r_[breaks, -1]].tolist(), strict=True)
    return np.r_[0, np.cumsum(end - begin)], np.concatenate([data[a:b] for a, b in runs])
