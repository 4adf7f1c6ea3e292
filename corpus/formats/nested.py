"""From nested values, as JSON and Parquet hold them, to the flat rows of a table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.report import Cause
from wordkin.corpus.text.normalise import well_formed


class Listed(str):
    """The items of a list. As a text they run on, and as a field they are several values."""

    items: Sequence[str]


def rows_in(value: Any) -> list[Any]:
    """The rows of a file that is a single object: its columns turned over, the lists it wraps, or itself."""
    if not isinstance(value, dict) or not value:
        return [value]
    inner = list(value.values())
    columns = [each if isinstance(each, dict) else dict(enumerate(each)) for each in inner if _is_column(each)]
    if len(columns) == len(inner) and all(each.keys() == columns[0].keys() for each in columns):
        return [dict(zip(value, (each[key] for each in columns), strict=True)) for key in columns[0]]
    if len(inner) > 1 and all(isinstance(each, dict) and each.keys() == inner[0].keys() for each in inner):
        return [{"key": key, **each} for key, each in value.items()]
    wrapped = list(_listed(value))
    return wrapped if 2 * _size(wrapped) > _size(value) and not isinstance(value.get("text"), str) else [value]


def as_record(value: Any) -> Mapping[str, str] | Cause:
    """An array is a tokenised text if it holds only words, and else a row with numbered columns."""
    if isinstance(value, list):
        words = all(isinstance(each, str) and " " not in each for each in value)
        value = {"text": value} if words else {str(number): each for number, each in enumerate(value, 1)}
    if isinstance(value, dict):
        return flatten(value["tweet"] if list(value) == ["tweet"] and isinstance(value["tweet"], dict) else value)
    return {"text": well_formed(value)} if isinstance(value, str) else Cause(tr("not an object or a string"))


def flatten(record: Mapping[str, Any]) -> dict[str, str]:
    """Cells by dotted name. What a list holds under one name is joined into one text."""
    cells: dict[str, list[str]] = {}

    def visit(name: str, value: Any) -> None:
        if isinstance(value, dict):
            for key, each in value.items():
                visit(name if key == name else f"{name}.{key}", each)
        elif isinstance(value, tuple):  # an entry of a Parquet map
            visit(f"{name}.{value[0]}", value[1])
        elif isinstance(value, list) and value:
            for each in value:
                visit(name, each)
        else:
            text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
            cells.setdefault(name, []).append("" if value is None or value == [] else text)

    for key, value in record.items():
        visit(key, value)
    return {well_formed(name): _joined(list(map(well_formed, parts))) for name, parts in cells.items()}


def _joined(items: list[str]) -> str:
    if len(items) == 1:
        return items[0]
    cell = Listed(" ".join(items))
    cell.items = items
    return cell


def _is_column(value: Any) -> bool:
    """A list of plain values, or pandas' way of writing one: an object keyed by row number."""
    if isinstance(value, dict):
        return bool(value) and all(map(str.isdecimal, value))
    return isinstance(value, list) and bool(value) and not any(isinstance(each, dict) for each in value)


def _listed(value: Mapping[str, Any]) -> Iterator[Any]:
    """The objects and the texts, but not the tags, in the lists that an object holds at any depth."""
    for each in value.values():
        if isinstance(each, dict):
            yield from _listed(each)
        elif isinstance(each, list) and any(isinstance(item, dict) or len(str(item).encode()) > 20 for item in each):
            yield from each


def _size(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return len(str(value))
