"""Cells that hold several values, such as "crude; ship"."""

import re
from collections.abc import Sequence

_STRONG = re.compile(r"[;；]|\|")
_COMMA = re.compile("[,，、]")
_PRINTED_LIST = re.compile(r"""\[\s*(?:(?:'[^']*'|"[^"]*")\s*,?\s*)+\]""")  # as pandas saves one
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def each_value(cells: Sequence[str]) -> list[Sequence[str]]:
    """The values of each of a field's distinct cells."""
    if not re.search(r"[;；|,，、\[]", "".join(cells)):
        return [(cell,) for cell in cells]
    separator = _COMMA if _commas_separate(cells) else _STRONG
    return [_values(cell, separator) for cell in cells]


def _values(cell: str, separator: re.Pattern[str]) -> Sequence[str]:
    if _PRINTED_LIST.fullmatch(cell):
        parts = [single or double for single, double in _QUOTED.findall(cell)]
    else:
        parts = separator.split(cell)
    return list(dict.fromkeys(filter(None, map(str.strip, parts)))) or (cell,)


def _commas_separate(cells: Sequence[str]) -> bool:
    """They do if what they part also stands alone, as the halves of "Smith, Ann" and of 1,200 do not."""
    if any(map(_STRONG.search, cells)):
        return False
    alone = {cell.casefold() for cell in cells if any(map(str.isalpha, cell))}
    parted = [_COMMA.split(cell.casefold()) for cell in cells if _COMMA.search(cell)]
    return 2 * sum(sum(part.strip() in alone for part in parts) > 1 for parts in parted) > len(parted)
