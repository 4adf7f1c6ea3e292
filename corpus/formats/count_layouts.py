"""Which way a table of counts lies, and which of its columns hold what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wordkin.corpus.formats.header import NumberedRow

# Names of columns, in lower case and without spaces or punctuation.
_WORD = {"word", "words", "term", "token", "type", "lemma", "feature", "ngram", "词", "词语", "单词", "词汇"}
_DOCUMENT = {
    *("document", "doc", "docid", "documentid", "docname", "file", "filename", "text", "textid", "title"),
    *("book", "chapter", "group", "context", "文档", "文件", "文件名", "文本"),
}
_COUNT = {"count", "counts", "n", "freq", "frequency", "occurrences", "value", "词频", "频次", "频数", "次数"}
_RANK = {"rank", "ranking", "#", "№", "排名", "序号"}
_ABOUT_A_WORD = {"pos", "tag", "upos", "partofspeech", "class", "category", "gloss", "meaning", "note", "词性"}
_STATISTICS = {"range", "docfreq", "normfreq", "normrange", "relfreq", "percent", "percentage", "%", "dispersion"}

_DOCUMENT_LABEL = re.compile(r"(?i).+\.(txt|pdf|docx?|md|html?|xml)|(d|doc|document|text|file|文档)[ _-]?\d+")


class Long(NamedTuple):
    """The columns of a table with a row for each word in each document."""

    word: int
    document: int
    number: int


def _key(name: str) -> str:
    return re.sub(r"[\s._-]", "", name.casefold())


def _cells(body: Sequence[NumberedRow], column: int) -> list[str]:
    return [row[column].strip() for _, row in body[:200] if column < len(row) and row[column].strip()]


def _named(header: list[str], names: set[str]) -> list[int]:
    return [i for i, name in enumerate(header) if _key(name) in names]


def textual_columns(header: list[str], body: Sequence[NumberedRow]) -> list[int]:
    """The columns that are mostly not numbers."""
    columns = [_cells(body, i) for i in range(len(header))]
    return [
        i for i, cells in enumerate(columns) if 2 * sum(bool(re.match(r"\W*[^\W\d]", c)) for c in cells) > len(cells)
    ]


def names_documents(name: str) -> bool:
    """Whether a first column of numbers with this name holds the labels of documents."""
    return _key(name) in _DOCUMENT | {"", "id", "index"}


def derived_columns(header: list[str]) -> list[int]:
    """Numbers that are no counts: a rank, and what a frequency list works out from its counts."""
    return _named(header, _RANK | _STATISTICS if _named(header, _COUNT) else _RANK)


def long_columns(header: list[str], body: Sequence[NumberedRow], told: bool) -> Long | None:
    """A long table has one column of counts, and beside its words a column of documents."""
    textual = textual_columns(header, body)
    documents = _named(header, _DOCUMENT)
    named = [i for i in _named(header, _COUNT) if i not in textual]
    numeric = [i for i, name in enumerate(header) if name and i not in (*textual, *derived_columns(header))]
    counts = named or numeric
    if not counts or (len(counts) > 1 and not told):
        return None
    count = counts[0] if named else counts[-1]
    labels = [i for i in textual if i not in documents]
    words = [i for i in _named(header, _WORD) if i in textual] or labels
    if not words:
        return None
    others = [i for i in labels if i != words[0]]
    if told:
        documents += others + numeric
    else:
        about = _named(header, _WORD | _ABOUT_A_WORD)
        documents += [i for i in others if i not in about and _repeats(body, words[0]) and _repeats(body, i)]
    return next((Long(words[0], document, count) for document in documents if document != count), None)


def _repeats(body: Sequence[NumberedRow], column: int) -> bool:
    cells = [row[column] for _, row in body if column < len(row)]
    return len(set(cells)) < len(cells)


def has_documents_as_rows(header: list[str], body: Sequence[NumberedRow]) -> bool:
    """Told by the name above the labels, or by labels that are file names, row numbers or titles."""
    textual = textual_columns(header, body)
    if len(header) < 3 or any(i in textual or i == 0 for i in _named(header, _WORD)):
        return False
    first = textual[0] if textual else 0
    labels = _cells(body, first)
    names = [name for i, name in enumerate(header) if i != first and name]
    if not labels or _named(header, _COUNT) == [len(header) - 1] or all(map(_DOCUMENT_LABEL.fullmatch, names)):
        return False
    if _key(header[first]) in _DOCUMENT - {"text"} or all(map(_DOCUMENT_LABEL.fullmatch, labels)):
        return True
    numbered = labels in ([str(n + start) for n in range(len(labels))] for start in (0, 1))
    titles = not any(map(str.islower, labels)) and any(" " in label for label in labels)
    plain_words = all(name == name.lower() and " " not in name for name in names)
    return plain_words and (numbered or (titles and any(map(str.islower, names))))
