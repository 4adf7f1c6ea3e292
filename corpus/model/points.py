"""Numbers and dates in a field, as points that can be ordered, binned and compared."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.fields import NONE

# A number alone, or a year with its month and perhaps its day. So a year compares with a date.
Point = tuple[Decimal | int, ...]

_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_NUMBER = re.compile(r"[-+]?(?:\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})(?:[eE][-+]?\d{1,2})?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+")
_PACKED = re.compile(r"([12]\d{3})(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_YEAR_FIRST = re.compile(r"(\d{4})(?:年|[-/._年](\d\d?)(?:月|[-/._月](\d\d?)日?(?:[T ].*)?)?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})(?:,? .*)?")
_BIN_END = re.compile(r"(?<=\d)(?:\.\..*|s)$")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?| [-+]\d{4}\b")


def points(texts: Sequence[str], needs_months: str = "") -> list[Point | None]:
    """Each value as a point, or None. All values together decide what 1,500 and 03/04/2020 mean.

    If they leave the order of day and month open, such a date is only its year.
    It is refused instead if `needs_months` names the field.
    """
    values = [unicodedata.normalize("NFKC", value) for value in texts]
    commas = any(_DECIMAL_COMMA.fullmatch(each) and not _THOUSANDS.fullmatch(each) for each in values if "," in each)
    packed = all(_PACKED.fullmatch(each) for each in values if each.isdecimal())
    year_last = list(filter(None, map(_YEAR_LAST.fullmatch, values)))
    day_first = any(int(each[1]) > 12 or each[2] == "." for each in year_last)
    month_first = any(int(each[3]) > 12 for each in year_last)
    if needs_months and year_last and day_first == month_first:
        message = N_(
            'The dates in "{field}", such as {value}, do not show whether the day or the month comes first. '
            "Write them as 2020-03-31, or use only their years"
        )
        raise InputError(tr(message, field=needs_months, value=brief(year_last[0][0])))

    def point(value: str) -> Point | None:
        if found := _YEAR_LAST.fullmatch(value):
            if day_first == month_first:
                return (int(found[4]),)
            return _date(found[4], found[3], found[1]) if day_first else _date(found[4], found[1], found[3])
        if packed and (found := _PACKED.fullmatch(value)):
            return _date(*found.groups())
        return _number(value, commas) or _written_date(value)

    return list(map(point, values))


def typed_point(text: str, among: Sequence[Point | None] = ()) -> Point | None:
    """A number, or a date with its year first and no time of day. `among` are the points that it will meet."""
    text = unicodedata.normalize("NFKC", text).strip()
    packed = _PACKED.fullmatch(text)
    if packed and any(each and len(each) > 1 for each in among):
        return _date(*packed.groups())
    return _number(text, commas=False) or (None if ":" in text else _written_date(text))


def written(point: Point) -> str:
    return "-".join([f"{Decimal(point[0]).normalize():f}", *(f"{part:02}" for part in point[1:])])


def natural_order(values: Sequence[str]) -> list[int]:
    """Numbers, dates and bins of them by size, then text with "part 2" before "part 10", and last the missing value."""
    found = points([_BIN_END.sub("", value) for value in values])

    def key(at: int) -> tuple[object, ...]:
        value = values[at]
        parts = re.split(r"(\d{1,20})", value.casefold())
        text = [int(part) if place % 2 else part for place, part in enumerate(parts)]
        return value == NONE, found[at] is None, found[at] or (), text, value

    return sorted(range(len(found)), key=key)


def _number(text: str, commas: bool) -> Point | None:
    text = text.replace("−", "-")
    if commas:
        text = text.replace(".", "").replace(",", ".") if "," in text else text
    elif _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    return (Decimal(text),) if _NUMBER.fullmatch(text) else None


def _written_date(text: str) -> Point | None:
    """2020-03-31, 2020年3月, or one with the English name of its month."""
    if found := _YEAR_FIRST.fullmatch(text):
        return _date(*filter(None, found.groups()))
    if len(text) > 40:
        return None
    months = [_MONTH[word] for word in re.findall("[a-z]+", text.lower()) if word in _MONTH]
    numbers = sorted(re.findall(r"\d+", _CLOCK.sub("", text)), key=len, reverse=True)
    if len(months) == 1 and 1 <= len(numbers) <= 2 and len(numbers[0]) == 4:
        return _date(numbers[0], months[0], *numbers[1:])
    return None


def _date(*parts: str | int) -> Point | None:
    point = tuple(map(int, parts))
    return point if all(1 <= part <= most for part, most in zip(point[1:], (12, 31), strict=False)) else None
