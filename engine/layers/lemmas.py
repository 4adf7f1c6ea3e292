"""Each token as its lemma: the one that its file gave it, or else simplemma's."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.util import find_spec

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.corpus import NO_LEMMA
from wordkin.corpus.model.layer import Layer
from wordkin.corpus.model.subset import in_use

# simplemma would make don't "do", which drops the negation, and 1990s "nineteen-nineties".
_LEFT_ALONE = re.compile(r"['\d\s/@]")
_STEP = 10_000  # words between reports of progress


def check_lemmas(corpus: Corpus) -> None:
    """Refuse a corpus whose lemmas cannot be had."""
    corpus.need_running_text(N_("--lemmas needs running text, and {name} is a table of counts."))
    if not corpus.lemma_words and (problem := _why_no_simplemma(corpus)):
        raise InputError(problem)


def lacks_language(corpus: Corpus) -> bool:
    """Whether naming the language is what stands between a corpus and its lemmas."""
    return corpus.table is None and not corpus.lemma_words and not corpus.reading.language and _installed()


def _installed() -> bool:
    return find_spec("simplemma") is not None


def _why_no_simplemma(corpus: Corpus) -> str:
    if not _installed():
        return tr(
            "{name} has no lemmas of its own, so --lemmas needs the lemmas extra: pip install simplemma",
            name=corpus.name,
        )
    if not corpus.reading.language:
        return tr("{name} has no lemmas of its own, so --lemmas needs --language, such as en.", name=corpus.name)
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if corpus.reading.language not in SUPPORTED_LANGUAGES:
        return tr(
            'simplemma has no lemmas for --language "{code}". Choose from: {choices}',
            code=corpus.reading.language,
            choices=", ".join(sorted(SUPPORTED_LANGUAGES)),
        )
    return ""


@lru_cache(1)
def _lemmatiser(language: str) -> Callable[[str], str | None]:
    """It remembers its answers, so that a filter or an edit looks up only new words."""
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

    # In English, the rules for unknown words take most of the time and change only 353 of GCIDE's 171,798 words.
    strategy = DictionaryLookupStrategy() if language == "en" else DefaultStrategy()
    return lru_cache(1 << 19)(partial(strategy.get_lemma, lang=language))


def _looked_up(corpus: Corpus) -> list[str]:
    lemmatise, normalise = _lemmatiser(corpus.reading.language), corpus.reading.normalise
    lemmas = list(corpus.words)
    for number, word in enumerate(lemmas):
        if number % _STEP == 0:
            progress.report(tr("finding lemmas"), number, len(lemmas))
        if word.isalpha() or not _LEFT_ALONE.search(word):
            lemma = lemmatise(word)
            if lemma and lemma != word:
                lemmas[number] = normalise(lemma) or word
    return lemmas


def with_lemmas(corpus: Corpus) -> Layer:
    given = corpus.lemmas != NO_LEMMA
    of_words = corpus.words if given.all() or _why_no_simplemma(corpus) else _looked_up(corpus)
    ids: dict[str, int] = {}
    by_word = np.array([ids.setdefault(lemma, len(ids)) for lemma in of_words], np.int32)
    tokens = by_word[corpus.tokens]
    words = names = list(ids)
    if corpus.lemma_words:
        by_lemma = np.array([ids.setdefault(lemma, len(ids)) for lemma in corpus.lemma_words], np.int32)
        tokens[given] = by_lemma[corpus.lemmas[given]]
        names = list(ids)
        # A form may have several lemmas, and when it is typed it means the most frequent.
        pairs, counts = np.unique(corpus.tokens.astype(np.int64) * len(names) + tokens, return_counts=True)
        forms, lemmas = np.divmod(pairs[np.argsort(-counts, kind="stable")], len(names))
        by_word = lemmas[np.unique(forms, return_index=True)[1]]
        words, tokens = in_use(names, tokens)
    became = zip(corpus.words, map(names.__getitem__, by_word.tolist()), strict=True)
    return Layer.over(corpus, words, tokens, renamed={form: lemma for form, lemma in became if form != lemma})
