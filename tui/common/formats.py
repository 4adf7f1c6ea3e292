"""A result as a table, TSV, JSON or CSV."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from rich.cells import cell_len, set_cell_size

from wordkin.corpus.base.escaping import CONTROLS, inert, spreadsheet_lines

_MEASURED = 2000  # rows that decide the widths of a table


@dataclass(frozen=True)
class Result:
    columns: tuple[str, ...]
    rows: Iterable[Sequence[Any]]
    caption: str = ""  # only for people, so only in the table format


def result(entries: Iterable[Any], *columns: str, caption: str = "") -> Result:
    """A row for each entry, from its attributes of these names."""
    return Result(columns, ([getattr(entry, name) for name in columns] for entry in entries), caption)


def _flat(value: Any) -> Any:
    if isinstance(value, dict):
        return ", ".join(f"{word} {share:.4f}" for word, share in value.items())
    return str(value).lower() if isinstance(value, bool) else value


def tsv(result: Result) -> Iterator[str]:
    for row in chain([result.columns], result.rows):
        yield "\t".join(inert(str(_flat(value))) for value in row) + "\n"


def spreadsheet(result: Result, separator: str = ",") -> Iterator[str]:
    return spreadsheet_lines(chain([result.columns], (list(map(_flat, row)) for row in result.rows)), separator)


def csv(result: Result) -> Iterator[str]:
    """Without a byte-order mark, Excel would not read it as UTF-8."""
    return chain("\ufeff", spreadsheet(result))


def json_list(result: Result) -> Iterator[str]:
    yield "["
    for number, row in enumerate(result.rows):
        text = json.dumps(dict(zip(result.columns, row, strict=True)), ensure_ascii=False)
        yield ("," if number else "") + "\n " + CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    yield "\n]\n"


def table(result: Result, width: int | None = None) -> Iterator[str]:
    """Aligned for reading. Given a `width`, the widest columns of text are cut to fit."""
    rest = iter(result.rows)
    head = list(islice(rest, _MEASURED))
    names = list(result.columns)
    shown = [
        i
        for i, name in enumerate(names)
        if name != "tied" and (not head or any(row[i] not in ("", None) and row[i] is not False for row in head))
    ]
    tied = names.index("tied") if "tied" in names else None

    def cells(row: Sequence[Any]) -> list[str]:
        marks = {0: "=" if row[tied] is True else " "} if tied is not None else {}
        return [_readable(row[i]) + marks.get(i, "") for i in shown]

    numeric = [bool(head) and all(type(row[i]) in (int, float) or row[i] is None for row in head) for i in shown]
    right = [is_number or names[i] == "left" for i, is_number in zip(shown, numeric, strict=True)]
    measured = [cells(row) for row in (names, *head)]
    widths = [max(map(cell_len, column)) for column in zip(*measured, strict=True)]
    limits = list(widths)
    while width and sum(limits) + 2 * (len(limits) - 1) > width:
        widest = max(range(len(limits)), key=lambda i: 0 if numeric[i] else limits[i])
        if numeric[widest] or limits[widest] <= 8:
            break
        limits[widest] = max(8, min(limits[widest] - 1, width))
    if result.caption:
        yield inert(result.caption) + "\n\n"
    for texts in chain(measured, map(cells, rest)):
        fitted = (_fit(*each) for each in zip(texts, limits, widths, right, strict=True))
        yield "  ".join(fitted).rstrip() + "\n"


def _readable(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return f"{value:z.4f}" if isinstance(value, float) else "" if value is None else inert(str(_flat(value)))


def _fit(text: str, limit: int, width: int, right: bool) -> str:
    if limit < width and cell_len(text) > limit:
        return "…" + set_cell_size(text[::-1], limit - 1)[::-1] if right else set_cell_size(text, limit - 1) + "…"
    padding = " " * (limit - cell_len(text))
    return padding + text if right else text + padding


FORMATS: dict[str, Callable[[Result], Iterator[str]]] = {"table": table, "tsv": tsv, "json": json_list, "csv": csv}
