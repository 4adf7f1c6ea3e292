"""The side files of a retrieval test: queries, and which documents are relevant to each."""

import csv
import re

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr

_GRADE = re.compile(r"[-+]?\d+(\.0*)?")
_NUMBER = re.compile(r"[-+]?\d{0,2}[.,]?\d")
_BEIR_HEAD = ["query-id", "corpus-id", "score"]


def _lines(text: str) -> list[tuple[int, str]]:
    numbered = enumerate(text.split("\n"), 1)
    return [(number, line.strip()) for number, line in numbered if line.strip(" \t,;\r") and not line.startswith("#")]


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in "\t;," if mark in line), None)
    cells = next(csv.reader([line], delimiter=separator)) if separator else []
    cells = [cell.strip() for cell in cells if cell.strip()]
    return cells if len(cells) > 2 else line.split()


def are_judgements(text: str) -> bool:
    """Whether most lines have a grade, and a number where a pair of words has a word, or the file has BEIR's head."""
    rows = [_cells(line.lower()) for _, line in _lines(text)[:200]]
    graded = (row for row in rows if len(row) in (3, 4) and _GRADE.fullmatch(row[-1]))
    trec = sum(row[-3].removeprefix("q" if len(row) == 4 else "").isdecimal() for row in graded)
    return 2 * trec > len(rows) or rows[:1] == [_BEIR_HEAD]


def read_judgements(text: str, path: str) -> dict[str, dict[str, int]]:
    """The grade of each judged document, by query. The second of four columns is ignored, and may be left out."""
    grades: dict[str, dict[str, int]] = {}
    for number, line in _lines(text):
        cells = _cells(line)
        if len(cells) in (3, 4) and _GRADE.fullmatch(cells[-1]):
            grades.setdefault(cells[0], {})[cells[-2]] = int(float(cells[-1]))
        elif grades or any(map(_NUMBER.fullmatch, cells[2:])):  # a title or a head has no grade
            raise InputError(tr('{path}:{line} is not "query 0 document grade"', path=path, line=number))
    if not grades:
        raise InputError(tr('{path} has no line of the form "query 0 document grade"', path=path))
    return grades


def read_queries(text: str, path: str) -> dict[str, str]:
    """Each text by its id, which a tab ends or, as a spreadsheet or an editor saves it, a comma or a space."""
    queries: dict[str, str] = {}
    for number, line in _lines(text):
        name, *rest = line.split("\t", 1) if "\t" in line else re.split(r"\s*[,;\s]\s*", line, maxsplit=1)
        name = name.strip().strip('"')
        if name in queries:
            message = tr('{path}:{line} repeats the id "{name}".', path=path, line=number, name=brief(name))
            raise InputError(" ".join([message, tr("Each line is an id, a tab and a query.")]))
        queries[name] = "".join(rest).strip()
    return {name: text for name, text in queries.items() if text}
