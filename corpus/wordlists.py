"""Files that list words: stop words and users' own Chinese words."""

import re
from importlib.resources import files
from pathlib import Path

from wordkin.corpus.decode import read_side_file
from wordkin.corpus.normalise import normalise
from wordkin.corpus.reading import Reading

STOP_LISTS = ("english", "chinese")


def read_stop_words(source: str, encoding: str = "") -> frozenset[str]:
    """A built-in list, or a file of words between spaces, commas or lines. # starts a comment."""
    if source.lower() in STOP_LISTS and not Path(source).is_file():
        return built_in_stop_words(source.lower())
    return _words(read_side_file(source, encoding))


def built_in_stop_words(name: str) -> frozenset[str]:
    return _words((files("wordkin.corpus") / "data" / f"stop-{name}.txt").read_text("utf-8"))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r'[^\s,;，、；"]+', re.sub(r"(?m)(^|\s)#.*", " ", text)))


def read_user_words(reading: Reading) -> tuple[str, ...]:
    """One word a line. The frequency and tag of a jieba dictionary may follow, and are ignored."""
    if not reading.user_words:
        return ()
    text = normalise(read_side_file(reading.user_words, reading.encoding), reading.keep_case)
    return tuple(dict.fromkeys(re.findall(r'(?m)^[^\S\n]*"?([^\s#,;"]+)', text)))
