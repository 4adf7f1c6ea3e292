"""A result as a table, TSV, JSON, CSV, Markdown or LaTeX."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from rich.cells import cell_len, set_cell_size

from wordkin.corpus.base.escaping import CONTROLS, in_latex, in_markdown, inert, spreadsheet_lines
from wordkin.corpus.base.messages import tr, worded
from wordkin.engine.tables.analysis import Analysis

_MEASURED = 2000  # rows that decide the widths of a table
_NARROWEST = 8  # cells to which a column of text may be cut
_GAP = "  "


@dataclass(frozen=True)
class Result:
    columns: tuple[str, ...]
    rows: Iterable[Sequence[Any]]
    caption: str = ""  # only for people, so only in the table format
    spare: tuple[str, ...] = ()  # columns that a table leaves out before it cuts any text


def result_of(asked: Analysis[Any], top: int | None = None) -> Result:
    return Result(asked.columns, asked.rows(top), asked.caption(), asked.spare)


def _flat(value: Any) -> Any:
    if isinstance(value, dict):
        return ", ".join(f"{word} {share:z.4f}" for word, share in value.items())
    return str(value).lower() if isinstance(value, bool) else value


def _for_programs(result: Result) -> Iterator[Sequence[Any]]:
    """The rows, with any message among them in English."""
    return ([worded(value, "en") for value in row] for row in result.rows)


def tsv(result: Result) -> Iterator[str]:
    for row in chain([result.columns], _for_programs(result)):
        yield "\t".join("" if value is None else inert(str(_flat(value))) for value in row) + "\n"


def spreadsheet(result: Result, separator: str = ",") -> Iterator[str]:
    return spreadsheet_lines(
        chain([result.columns], (list(map(_flat, row)) for row in _for_programs(result))), separator
    )


def csv(result: Result) -> Iterator[str]:
    """Without a byte-order mark, Excel would not read it as UTF-8."""
    return chain("\ufeff", spreadsheet(result))


def json_list(result: Result) -> Iterator[str]:
    yield "["
    for number, row in enumerate(_for_programs(result)):
        text = json.dumps(dict(zip(result.columns, row, strict=True)), ensure_ascii=False)
        yield ("," if number else "") + "\n " + CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    yield "\n]\n"


def table(result: Result, width: int | None = None) -> Iterator[str]:
    """Aligned for reading. Given a `width`, the widest columns of text are cut to fit."""
    rest = iter(result.rows)
    head = list(islice(rest, _MEASURED))
    names = list(result.columns)
    shown = [i for i, name in enumerate(names) if name != "tied" and not _is_blank(head, i)]
    tied = names.index("tied") if "tied" in names else None

    def cells(row: Sequence[Any]) -> list[str]:
        texts = [_readable(row[i]) for i in shown]
        if tied is not None:
            texts[0] += "=" if row[tied] is True else " "
        return texts

    numeric = [_is_numeric(head, i) for i in shown]
    right = [is_number or names[i] == "left" for i, is_number in zip(shown, numeric, strict=True)]
    measured = [cells(row) for row in (names, *head)]
    widths = [max(map(cell_len, column)) for column in zip(*measured, strict=True)]
    limits = _narrowed(widths, numeric, width) if width else widths
    if limits != widths and result.spare:
        kept = [i for i, name in enumerate(names) if name not in result.spare]
        rows = ([row[i] for i in kept] for row in chain(head, rest))
        yield from table(Result(tuple(names[i] for i in kept), rows, result.caption), width)
        return
    if result.caption:
        yield inert(result.caption) + "\n\n"
    for texts in chain(measured, map(cells, rest)):
        fitted = (_fit(*each) for each in zip(texts, limits, widths, right, strict=True))
        yield _GAP.join(fitted).rstrip() + "\n"


def _is_blank(rows: list[Sequence[Any]], column: int) -> bool:
    return bool(rows) and all(row[column] in ("", None) or row[column] is False for row in rows)


def _is_numeric(rows: list[Sequence[Any]], column: int) -> bool:
    return bool(rows) and all(type(row[column]) in (int, float) or row[column] is None for row in rows)


def _narrowed(widths: list[int], numeric: list[bool], room: int) -> list[int]:
    """Takes from the widest column of text until the table fits. Numbers are never cut."""
    limits = list(widths)
    while sum(limits) + len(_GAP) * (len(limits) - 1) > room:
        cuttable = [i for i, limit in enumerate(limits) if not numeric[i] and limit > _NARROWEST]
        if not cuttable:
            break
        widest = max(cuttable, key=limits.__getitem__)
        limits[widest] = max(_NARROWEST, min(limits[widest] - 1, room))
    return limits


def _readable(value: Any) -> str:
    if value is None or value is False:
        return ""
    if value is True:
        return tr("yes")
    return f"{value:z.4f}" if isinstance(value, float) else inert(str(_flat(value)))


def _fit(text: str, limit: int, width: int, right: bool) -> str:
    if limit < width and cell_len(text) > limit:
        return "…" + set_cell_size(text[::-1], limit - 1)[::-1] if right else set_cell_size(text, limit - 1) + "…"
    padding = " " * (limit - cell_len(text))
    return padding + text if right else text + padding


def _for_a_paper(result: Result, escape: Callable[[str], str]) -> tuple[list[list[str]], list[bool]]:
    """The header and the rows, without empty columns, and which columns stand to the right."""
    rows = list(result.rows)
    shown = [i for i in range(len(result.columns)) if not _is_blank(rows, i)]
    right = [_is_numeric(rows, i) or result.columns[i] == "left" for i in shown]
    return [[escape(_readable(row[i])) for i in shown] for row in (result.columns, *rows)], right


def markdown(result: Result) -> Iterator[str]:
    (header, *rows), right = _for_a_paper(result, in_markdown)
    for cells in (header, ["---:" if each else "---" for each in right], *rows):
        yield f"| {' | '.join(cells)} |\n"


def latex(result: Result) -> Iterator[str]:
    rows, right = _for_a_paper(result, in_latex)
    header, *lines = (" & ".join(cells) + " \\\\" for cells in rows)
    begin = "\\begin{tabular}{" + "".join("r" if each else "l" for each in right) + "}"
    return (f"{line}\n" for line in (begin, r"\hline", header, r"\hline", *lines, r"\hline", r"\end{tabular}"))


def paragraph(text: str, format: str) -> str:
    escape = {"markdown": in_markdown, "latex": in_latex}.get(format, str)
    return escape(inert(text)) + "\n"


FORMATS: dict[str, Callable[[Result], Iterator[str]]] = {
    "table": table,
    "tsv": tsv,
    "json": json_list,
    "csv": csv,
    "markdown": markdown,
    "latex": latex,
}
