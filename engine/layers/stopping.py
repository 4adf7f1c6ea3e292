"""What a stop list removes: its words in either Chinese script, and its phrases where they occur."""

import re
from collections.abc import Callable, Collection
from fnmatch import translate

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base.lazy import lazy_pattern
from wordkin.corpus.files.wordlists import NUMBER
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.model.layer import Layer
from wordkin.corpus.text.old_rules import may_be_patterns, widened_stop_words
from wordkin.corpus.text.scripts import HAN, in_either_script
from wordkin.corpus.text.segment import UNSPACED
from wordkin.corpus.text.tokenise import Tokenizer

_ONE_WORD = re.compile(r"[^\W_]+(?:'(?:[stdm]|ll|re|ve)?)?")
_PATTERN = re.compile(r"\w.*[*|]|[*|].*\w|[#@]\*|\\[dw]")  # a lone * is in many lists as punctuation
_CHINESE = lazy_pattern(f"[{HAN}]")


def stopped_ids(corpus: Corpus, entries: Collection[str]) -> list[int]:
    widened = _widened(corpus, entries)
    words = {*entries, *(entry.removesuffix("'") for entry in widened if entry.endswith("'") and _is_elided(entry))}
    words.update(entry.removesuffix(".") for entry in widened if entry.count(".") > 1)  # U.S. is the word u.s
    words.update(word for pattern in stop_patterns(corpus, entries) for word in matches(corpus, pattern))
    chinese = {in_either_script(entry) for entry in widened if _CHINESE.match(entry)}
    if chinese:
        words.update(word for word in filter(_CHINESE.match, corpus.words) if in_either_script(word) in chinese)
    words.update(corpus.merge([word])[0] for word in list(words) if word not in corpus.ids)  # a form stops its lemma
    ids = [corpus.ids[word] for word in words if word in corpus.ids]
    return [*ids, *corpus.stopped] if isinstance(corpus, Layer) else ids


def stop_patterns(corpus: Corpus, entries: Collection[str]) -> list[str]:
    """The entries such as http* or mr|mrs. A word of the corpus is always itself."""
    possible = may_be_patterns(corpus.reading.token_rules, entries, corpus.presets.get("stop_words", ()))
    return sorted(each for each in possible if each == NUMBER or (_PATTERN.search(each) and each not in corpus.ids))


def matches(corpus: Corpus, pattern: str) -> list[str]:
    return list(filter(_matcher(pattern), corpus.words))


def _matcher(pattern: str) -> Callable[[str], object]:
    if pattern == NUMBER:
        return re.compile(r"[-+]?\d+(?:[.,:/⁄-]\d+)*%?").fullmatch
    return re.compile("|".join(translate(re.sub(r"([?[])", r"[\1]", each)) for each in pattern.split("|"))).match


def is_stopped(corpus: Corpus, entries: Collection[str], word: str) -> bool:
    return word in entries or any(_matcher(pattern)(word) for pattern in stop_patterns(corpus, entries))


def brought_back(corpus: Corpus, entries: frozenset[str], words: Collection[str]) -> frozenset[str]:
    """The entries without these words. A pattern that matches one gives way to its other matches."""
    hit = [pattern for pattern in stop_patterns(corpus, entries) if any(map(_matcher(pattern), words))]
    return entries.union(*(matches(corpus, pattern) for pattern in hit)).difference(hit, words)


def possible_phrases(corpus: Corpus, entries: Collection[str]) -> frozenset[str]:
    """The entries that may be several tokens, such as new york, e-mail or 另一方面."""
    if corpus.table is not None:
        return frozenset()
    return frozenset(
        entry
        for entry in frozenset(_widened(corpus, entries)).difference(stop_patterns(corpus, entries))
        if len(entry) > 1 and (UNSPACED.search(entry) or not _ONE_WORD.fullmatch(entry)) and entry not in corpus.ids
    )


def without_phrases(corpus: Corpus, entries: Collection[str]) -> Corpus:
    """A layer in which the tokens of stop phrases have ids of their own, so that they alone can be stopped."""
    places = [np.add.outer(_starts(corpus, ids), range(len(ids))).ravel() for ids in _phrases(corpus, entries)]
    inside = np.unique(np.concatenate([np.zeros(0, np.int64), *places]))
    if not len(inside):
        return corpus
    ids, which, taken = np.unique(corpus.tokens[inside], return_inverse=True, return_counts=True)
    shared = taken < corpus.counts[ids]
    new_ids = np.where(shared, len(corpus.words) + np.cumsum(shared) - 1, ids)
    tokens = np.array(corpus.tokens)
    tokens[inside] = new_ids[which]
    words = [*corpus.words, *(corpus.words[i] for i in ids[shared].tolist())]
    return Layer.over(corpus, words, tokens, stopped=tuple(new_ids.tolist()))


def _widened(corpus: Corpus, entries: Collection[str]) -> Collection[str]:
    return widened_stop_words(corpus.reading.token_rules, entries, corpus.presets.get("stop_words", ()))


def _is_elided(entry: str) -> bool:
    """Whether an entry such as l' or qu' stands for the token before the apostrophe."""
    return len(Tokenizer().cut(entry + "a")) == 2


def _phrases(corpus: Corpus, entries: Collection[str]) -> set[tuple[int, ...]]:
    """The word ids of each entry that is several tokens, all of them in the corpus."""
    phrases = set()
    for name in {file.tokenizer for file in corpus.report.files}:
        for words in map(corpus.reading.tokenizer_named(name, corpus.user_words).cut, entries):
            merged = corpus.merge(words)
            if len(words) > 1 and all(word in corpus.ids for word in merged):
                phrases.add(tuple(corpus.ids[word] for word in merged))
    return phrases


def _starts(corpus: Corpus, ids: tuple[int, ...]) -> Array:
    """Where the words follow each other within a document."""
    rarest = int(np.argmin(corpus.counts[list(ids)]))
    at = np.flatnonzero(corpus.tokens == ids[rarest]) - rarest
    at = at[at >= 0]
    at = at[at + len(ids) <= corpus.offsets[corpus.document_at(at) + 1]]
    for offset, wanted in enumerate(ids):
        at = at[corpus.tokens[at + offset] == wanted]
    return np.asarray(at)
