"""Text whose every word carries its tag: cat/NN, cat_NN1, 猫/n, or with a lemma, cats/NNS/cat."""

import re
from collections.abc import Iterator
from functools import cache

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.documents.tokens import ENDS, LONGEST, announce, are_tags, sentence
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading

# What is no token: markup such as <s>, and in People's Daily a line's number and the brackets of [中央/n 电台/n]nt.
_EXTRAS = re.compile(
    r"</?[A-Za-z]+(?: [^<>]*=[^<>]*)?>(?![/_])|^\d{8}-\d\d-\d{3}-\d{3}/m|\[(?=[^\s/_]+/)|\][a-z]{1,2}\b"
)
_READING = re.compile(r"\{[a-z]+\d?\}(?=/)")  # as in 地{de}/u


@cache
def _notation(separator: str, with_lemma: bool) -> re.Pattern[str]:
    """A pattern for an item's word, tag and lemma. An item without a tag is all word."""
    part = rf"[^\s{separator}]+"
    lemma = f"{separator}({part})" if with_lemma else "()"
    return re.compile(rf"(?<!\S)(\S+?)(?:{separator}({part}){lemma})?(?!\S)")


def _items(line: str, notation: re.Pattern[str]) -> list[tuple[str, str, str]]:
    return notation.findall(_EXTRAS.sub(" ", _READING.sub("", line)))


def _choose(source: Source, surely: bool) -> re.Pattern[str] | None:
    """The notation of the first lines. `surely` is for a file that is said to be tagged, whatever its tags are."""
    text = source.opening
    if not surely and 40 * (text.count("/") + text.count("_")) < len(text):  # most files are ruled out at once
        return None
    separators = [each for each in "/_" if surely or 2 * text.count(each) >= len(text.split())]
    fits = []
    for with_lemma in (True, False):
        for separator in separators:
            notation = _notation(separator, with_lemma)
            items = [item for line in text.splitlines() for item in _items(line, notation)]
            pairs = [(word, tag) for word, tag, _ in items if tag]
            untagged = sum(not tag and any(map(str.isalnum, word)) for word, tag, _ in items)
            if len(pairs) >= 4 * untagged and are_tags(pairs):
                return notation
            if pairs and not with_lemma:
                fits.append((len(pairs), separator))
    return _notation(max(fits)[1], False) if surely and fits else None


def _sniff(source: Source, reading: Reading) -> bool:
    return not reading.names_columns and _choose(source, surely=False) is not None


def _read(source: Source, reading: Reading) -> Iterator[Paragraph]:
    notation = _choose(source, surely=True)
    if notation is None:
        raise UnreadableError(tr("its first lines have no word/TAG or word_TAG; use --read-as text"))
    announce(source, reading, tr("tagged text"))
    for number, line in enumerate(source.lines(), 1):
        items = _items(line.replace("\\/", "/"), notation)
        words, lemmas = [item[0] for item in items], [item[2] for item in items]
        start = 0
        for stop in [*(at for at, word in enumerate(words, 1) if word in ENDS), len(words)]:
            if stop < len(words) and not any(map(str.isalnum, words[stop])):
                continue  # a closing quotation mark belongs to the sentence
            for at in range(start, stop, LONGEST):
                part = slice(at, min(at + LONGEST, stop))
                yield sentence(number, words[part], lemmas[part])
            start = stop


FORMATS = [DocumentFormat(name="tagged", sniff=_sniff, read=_read, place="line")]
