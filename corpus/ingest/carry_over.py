"""Tokens for an edited document of a tagged corpus. The words that the edit left alone keep their tokens and lemmas."""

import re
from collections import defaultdict
from collections.abc import Sequence

from wordkin.corpus.model.corpus import NO_LEMMA, Corpus
from wordkin.corpus.text.passages import Passages
from wordkin.corpus.text.segment import UNSPACED

_Tokens = list[tuple[str, str]]  # each with its lemma, if it has one

_LETTER = rf"(?!{UNSPACED.pattern})[^\W_]"
_INSIDE_A_WORD = re.compile(rf"(?<={_LETTER})(?=['’-]?{_LETTER})|(?<={_LETTER}['’-])(?={_LETTER})")


def carry_over(batches: Sequence[Passages], corpus: Corpus, document: int | None) -> None:
    """Give the passages their tokens. New words are cut as a query is, and have no lemma."""
    old = {} if document is None else _as_written(corpus, document)
    sizes = sorted({len(written) for written in old}, reverse=True)
    for batch in batches:
        for number, text in enumerate(batch.texts):
            tokens: _Tokens = []
            done = at = 0
            while at < len(text):
                fits = (text[at : at + size] for size in sizes if not _INSIDE_A_WORD.match(text, at + size))
                written = "" if _INSIDE_A_WORD.match(text, at) else next((each for each in fits if each in old), "")
                if written:
                    tokens += _new(corpus, text[done:at])
                    # A spelling that recurs takes its old readings in turn: "saw" may be see, and then saw.
                    tokens += old[written].pop(0) if len(old[written]) > 1 else old[written][0]
                    done = at + len(written)
                at = max(at + 1, done)
            tokens += _new(corpus, text[done:])
            batch.tokens[number] = tuple(word for word, _ in tokens)
            batch.lemmas[number] = tuple(lemma for _, lemma in tokens)


def _new(corpus: Corpus, text: str) -> _Tokens:
    return [(word, "") for word in corpus.cut(text)] if any(map(str.isalnum, text)) else []


def _as_written(corpus: Corpus, document: int) -> dict[str, list[_Tokens]]:
    """Each written word of a document, with the tokens that it stood for each time."""
    old: dict[str, list[_Tokens]] = defaultdict(list)
    lemmas = iter(corpus.lemmas[slice(*corpus.offsets[document : document + 2])].tolist())
    for passage in corpus.passages(document):
        text = corpus.passage(passage)
        words: list[tuple[int, int, _Tokens]] = []
        for word, (start, stop), lemma in zip(
            corpus.passage_words(passage), corpus.spans(passage), lemmas, strict=False
        ):
            tokens = [(word, "" if lemma == NO_LEMMA else corpus.lemma_words[lemma])]
            if words and (start < words[-1][1] or _INSIDE_A_WORD.match(text, start)):
                start, _, before = words.pop()
                tokens = before + tokens
            words.append((start, stop, tokens))
        for start, stop, tokens in words:
            old[text[start:stop]].append(tokens)
    return dict(old)
