"""Files that list words: stop words and users' own Chinese words."""

import re
from importlib.resources import files
from pathlib import Path

from wordkin.corpus.files.decode import read_side_file
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.normalise import normalise
from wordkin.corpus.text.segment import UNSPACED

STOP_LISTS = ("english", "chinese")


def read_stop_words(source: str, encoding: str = "") -> frozenset[str]:
    """A built-in list, or a file of words between spaces, commas or lines. # or | starts a comment."""
    if source.lower() in STOP_LISTS and not Path(source).is_file():
        return built_in_stop_words(source.lower())
    return _words(read_side_file(source, encoding))


def built_in_stop_words(name: str) -> frozenset[str]:
    return _words((files("wordkin.corpus") / "data" / f"stop-{name}.txt").read_text("utf-8"))


def _words(text: str) -> frozenset[str]:
    """Quotes and brackets around a word are dropped, so that a list pasted from a program works."""
    entries = re.findall(r'[^\s,;，、；"\[\]]+', re.sub(r"(?m)(^|\s)(#|\|(?!\S)).*", " ", text))
    return frozenset(re.sub(r"^'(.+)'$", r"\1", entry) for entry in entries)


def read_user_words(reading: Reading) -> tuple[str, ...]:
    """Entries that need no segmenter are ignored, such as the frequencies and tags of a jieba dictionary."""
    if not reading.user_words:
        return ()
    text = normalise(read_side_file(reading.user_words, reading.encoding), reading.keep_case)
    return tuple(sorted(filter(UNSPACED.search, _words(text))))
