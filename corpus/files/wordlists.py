"""Files that list words: stop words and users' own words."""

import os
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from statistics import median

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.lazy import lazy_pattern
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import read_side_file
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.segment import UNSPACED

STOP_LISTS = ("english", "chinese")  # our own
NUMBER = "<number>"  # the entry that stands for every number

_COMMENT = re.compile(r"(?m)(^|\s)(#|\|(?!\S)).*")
_SPACED_COMMENT = re.compile(r"(?m)(^|\s)[#|](?!\S).*")  # #metoo can be a user's word
# Quotes and brackets around an entry are dropped, so that a list pasted from a program works.
_ENTRY = re.compile(r'"(?P<quoted>[^"\s,][^"\r\n,]*)"|(?:[^\s,;，、；"\[\]]| (?=[^\s"]))+')
_FREQUENCY_AND_TAG = re.compile(r"(?m)(?<=\S)[ \t]+\d+(?:[ \t]+[a-zA-Z]{1,4})?[ \t\r]*$")
_JIEBA_LINE = lazy_pattern(rf"(?m){UNSPACED.pattern}[ \t]+\d+[ \t\r]*$|\S[ \t]+\d+[ \t]+[a-z]{{1,4}}[ \t\r]*$")
_TAG = lazy_pattern(rf"(?m)(?<={UNSPACED.pattern})[ \t]+[a-z]{{1,4}}[ \t\r]*$")
_USUAL_PHRASE = 3  # words; lines that are mostly longer are lists of words


def read_stop_words(source: str, encoding: str = "") -> frozenset[str]:
    """A built-in list, or a file of words and phrases between commas or lines. # or | starts a comment."""
    if name := list_named(source):
        return built_in_stop_words(name)
    if source.isalpha() and not os.path.lexists(source):
        message = N_("{name}: no such file or built-in list. The lists are: {lists}")
        raise InputError(tr(message, name=source, lists=", ".join(list_names())))
    return _entries(_COMMENT.sub(" ", read_side_file(source, encoding)))


def list_names() -> list[str]:
    return [*STOP_LISTS, "numbers", *_other_languages()]


def list_named(source: str) -> str:
    """The built-in list that a name or a language's code means, unless a file has that name."""
    codes = {"en": "english", "zh": "chinese"} | {code: name for name, (code, _) in _other_languages().items()}
    name = codes.get(source.lower(), source.lower())
    return name if name in list_names() and not Path(source).is_file() else ""


@cache
def _other_languages() -> dict[str, tuple[str, list[str]]]:
    """Each one's code, and the words to take out of its list."""
    lines = _COMMENT.sub("", (files("wordkin.corpus") / "data" / "stop-kept.txt").read_text("utf-8")).splitlines()
    return {name: (code.rstrip(":"), kept) for name, code, *kept in filter(None, map(str.split, lines))}


def built_in_stop_words(name: str) -> frozenset[str]:
    if name == "numbers":
        return frozenset([NUMBER])
    if name not in STOP_LISTS:
        from stop_words import get_stop_words

        listed = "\n".join(get_stop_words(name, cache=False)).replace("\ufeff", "")
        spelt = listed.replace("õ", "ő") if name == "hungarian" else listed  # that list was saved as Latin-1
        return frozenset(spelt.split("\n")).difference(_other_languages()[name][1], [""])
    text = (files("wordkin.corpus") / "data" / f"stop-{name}.txt").read_text("utf-8")
    return frozenset(_COMMENT.sub(" ", text).split())


def read_user_words(reading: Reading) -> tuple[str, ...]:
    """The entries of a list, or of a jieba dictionary without its frequencies and tags."""
    if not reading.user_words:
        return ()
    text = _SPACED_COMMENT.sub(" ", read_side_file(reading.user_words, reading.encoding))
    if _JIEBA_LINE.search(text):
        text = _FREQUENCY_AND_TAG.sub("", text)
    entries = {reading.normalise(entry).strip() for entry in _entries(_TAG.sub("", text))}
    return tuple(sorted(filter(None, entries)))


def _entries(text: str) -> frozenset[str]:
    """Words with spaces between them are a phrase, unless the file uses spaces to separate its entries."""
    quoted = set()
    bare = []
    for found in _ENTRY.finditer(re.sub("[ \u00a0]+", " ", text)):
        if found["quoted"]:
            quoted.add(found["quoted"].strip())
        else:
            bare.append(_unquoted(found[0].strip()).split())
    if _separated_by_spaces(bare):
        return frozenset(quoted).union(_unquoted(word) for words in bare for word in words)
    for words in bare:
        is_list = all(map(UNSPACED.search, words))  # a Chinese phrase has no spaces
        quoted.update(words if is_list else [" ".join(words)])
    return frozenset(quoted)


def _separated_by_spaces(entries: list[list[str]]) -> bool:
    if len(entries) == 1 and built_in_stop_words("english").issuperset(map(str.lower, entries[0])):
        return True
    return bool(entries) and median(map(len, entries)) > _USUAL_PHRASE


def _unquoted(entry: str) -> str:
    return re.sub(r"^'(.+)'$", r"\1", entry)
