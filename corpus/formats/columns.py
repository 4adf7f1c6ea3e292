"""Which column of a table holds the text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordkin.corpus.base.errors import InputError, UnreadableError, pick_name
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import each_name
from wordkin.corpus.model.settings import Reading

TEXT_NAMES = (
    *("text", "body", "content", "message", "sentence", "review", "comment", "tweet", "description"),
    *("文本", "正文", "内容"),
)


_OF_PAPERS = {"references", "cited references", "doi", "source title", "journal", "authors", "author", "year"}
_WHOLE_PAPER = "body", "content", "full text", "fulltext", "article", "paper_text"


@dataclass(frozen=True)
class Columns:
    texts: tuple[str, ...]
    group: str
    name: str
    guessed: bool

    @property
    def label(self) -> str:
        return ", ".join(self.texts)


def choose_columns(sample: Sequence[Mapping[str, str]], reading: Reading) -> Columns:
    """Unless told, take a column called text, or else the one with the most writing in it.

    A name such as body or comment counts in a column's favour, but loses to far more writing elsewhere.
    """
    names = list(dict.fromkeys(name for record in sample for name in record))
    texts = each_name(_named(part, names) for each in reading.text_columns for part in _listed(each, names))
    group = _named(reading.group_column, names)
    name = _named(reading.id_column, names)
    candidates = [column for column in names if column not in (group, name)] or names
    spelt = {column.strip().casefold(): column for column in reversed(candidates)}
    texts = texts or tuple(spelt[each] for each in ("text", "full_text") if each in spelt)[:1]
    if texts:
        return Columns(texts, group, name, guessed=False)
    if "abstract" in spelt and _OF_PAPERS & spelt.keys() and spelt.keys().isdisjoint(_WHOLE_PAPER):
        return Columns((spelt["abstract"],), group, name, guessed=True)
    writing = dict.fromkeys(candidates, 0.0)
    for record in sample:
        for column in writing.keys() & record.keys():
            writing[column] += _writing(record[column][:2000])
    if not writing:
        raise UnreadableError(tr("the table has no columns"))
    text = max(writing, key=lambda column: writing[column] * (4 if column.casefold() in TEXT_NAMES else 1))
    return Columns((text,), group, name, guessed=len(candidates) > 1 or text.casefold() not in TEXT_NAMES)


def _listed(wanted: str, names: list[str]) -> list[str]:
    """Commas part the names of columns, unless one column has that whole name."""
    is_one = wanted.strip().casefold() in (name.strip().casefold() for name in names)
    return [wanted] if is_one else wanted.split(",")


def _named(wanted: str, names: list[str]) -> str:
    if not wanted:
        return ""
    try:
        return pick_name(wanted, names, N_('There is no column "{name}". Choose from: {choices}'))
    except InputError as error:
        raise UnreadableError(str(error)) from None


def _writing(cell: str) -> float:
    """Letters, with little weight for a lone ASCII word, which is more likely a link, hash or label."""
    return sum(map(str.isalpha, cell)) * (0.05 if cell.isascii() and " " not in cell.strip() else 1.0)
