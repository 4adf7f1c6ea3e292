"""Numbers and dates in a field, as points that can be ordered, binned and compared."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.fields import NONE

# A number alone, or a year with its month and perhaps its day. So a year compares with a date.
Point = tuple[Decimal | int, ...]

_LOCALES = ("en", "de", "fr", "de_CH", "en_IN")  # 1,250.5  1.250,5  1 250,5  1’250.5  1,25,000.5
_AMOUNT = re.compile(r"([-+]?)[$€£¥₹]? ?([\d.,][\d.,'’ ]{0,40}?(?:[eE][-+]?\d\d?)?) ?([kKM万亿]?) ?[$€£¥₹%]?")
_SCALES = {"": 1, "k": 10**3, "K": 10**3, "万": 10**4, "M": 10**6, "亿": 10**8}
_PACKED = re.compile(r"[12]\d{3}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)")
_SEASON = re.compile(r"(\d{4})[-/–](\d\d|\d{4})")
_CLOCK = re.compile(
    r"(?i)(?:T|\bat )?\d\d?:\d\d[\d:.]*(?: ?[ap]\.?m\.?)?(?: ?(?:Z|UTC|GMT|[A-Z]{1,3}T)\b)?(?: ?[-+][\d:]+)?"
)
_BIN_END = re.compile(r"(?<=\d)(?:\.\..*|s)$")
_DATE_NAME = re.compile(r"(?i)date|datum|fecha|time|day|created|posted|published|日期|时间")
_UNIX_TIMES = range(315_532_800, 4_102_444_800)  # 1980 to 2100


def points(texts: Sequence[str], needs_months: str = "") -> list[Point | None]:
    """Each value as a point, or None. All values together decide what 1,500 and 03/04/2020 mean.

    If they leave the order of day and month open, such a date is only its year.
    It is refused instead if `needs_months` names the field.
    """
    values = [_plain(text) for text in texts]
    days = [_CLOCK.sub("", value).strip(", ") if ":" in value else value for value in values]
    distinct = set(days)
    day_first = _day_first(distinct, needs_months)
    whole = [value for value in distinct if value.isdecimal()]
    if whole and 2 * sum(bool(_PACKED.fullmatch(each)) for each in whole) >= len(whole):
        known = {each: _date(each) if _PACKED.fullmatch(each) else None for each in whole}
    else:
        known = _numbers(distinct) | _seasons(distinct)
    known |= {each: _date(each, day_first) for each in distinct - known.keys()}
    return [known[day] for day in days]


def as_dates(found: list[Point | None], field: str) -> list[Point | None]:
    """Unix times and a spreadsheet's serial numbers as their days in UTC. Any other points stay as they are."""
    numbers = [float(point[0]) for point in found if point and point[0] > 0]
    clocks = [(1.0, 0), (0.001, 0)]  # seconds to a tick, and the tick of 1970
    if _DATE_NAME.search(field):  # only its name tells such a field from one of salaries
        clocks.append((86_400, 25_569))
    for size, zero in clocks:
        if numbers and all(int((number - zero) * size) in _UNIX_TIMES for number in numbers):
            seconds = ((float(point[0]) - zero) * size if point else 0 for point in found)
            return [datetime.fromtimestamp(each, UTC).timetuple()[:3] if each > 0 else None for each in seconds]
    return found


def typed_point(text: str, among: Sequence[Point | None] = ()) -> Point | None:
    """A number, or a date with its year first and no time of day. `among` are the points that it will meet."""
    text = _plain(text)
    if _PACKED.fullmatch(text) and any(each and len(each) > 1 for each in among):
        return _date(text)
    return _number(text, "en") or (None if ":" in text or _YEAR_LAST.fullmatch(text) else _date(text))


def is_date(point: Point) -> bool:
    return len(point) > 1 or 1900 <= point[0] <= 2100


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


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-").strip()


def _numbers(values: Collection[str]) -> dict[str, Point | None]:
    """In the way of writing them that reads the most."""
    amounts = list(filter(_AMOUNT.fullmatch, values))
    best: dict[str, Point | None] = {}
    for locale in _LOCALES:
        if len(best) < len(amounts):
            read: dict[str, Point | None] = {each: point for each in amounts if (point := _number(each, locale))}
            best = max(best, read, key=len)
    return best


def _number(text: str, locale: str) -> Point | None:
    amount = _AMOUNT.fullmatch(text)
    if amount is None:
        return None
    sign, digits, scale = amount.groups()
    if digits.isdecimal():
        return (Decimal(sign + digits) * _SCALES[scale],)
    from babel.numbers import NumberFormatError, get_group_symbol, parse_decimal

    # Thousands may be set apart by a space or an apostrophe, whatever else the locale does.
    digits = re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", get_group_symbol(locale), digits)
    try:
        return (parse_decimal(sign + digits, locale, strict=True) * _SCALES[scale],)
    except NumberFormatError:
        return None


def _seasons(values: Collection[str]) -> dict[str, Point | None]:
    """2011-12 is the season that starts in 2011 if all its like span two years, and otherwise December."""
    found = list(filter(None, map(_SEASON.fullmatch, values)))
    if all(str(int(each[1]) + 1).endswith(each[2]) for each in found):
        return {each[0]: (int(each[1]),) for each in found}
    return {}


def _day_first(values: Collection[str], needs_months: str) -> bool | None:
    year_last = sorted(filter(None, map(_YEAR_LAST.fullmatch, values)), key=lambda each: each[0])
    day_first = any(int(each[1]) > 12 or each[2] == "." for each in year_last)
    if day_first != any(int(each[3]) > 12 for each in year_last):
        return day_first
    if needs_months and year_last:
        message = N_(
            'The dates in "{field}", such as {value}, do not show whether the day or the month comes first. '
            "Write them as 2020-03-31, or use only their years"
        )
        raise InputError(tr(message, field=needs_months, value=brief(year_last[0][0])))
    return None


def _date(text: str, day_first: bool | None = None) -> Point | None:
    """As much of a date as the text gives, if that is a year and a month at least."""
    if len(text) > 40 or not re.search(r"\d{4}|\d\D+\d\d$", text):
        return None
    if re.fullmatch(r"\d{4}年", text):
        return (int(text[:4]),)
    year_last = _YEAR_LAST.fullmatch(text)
    if year_last and len(year_last[4]) == 2 and (year_last[2] == "-" or (year_last[2] == "." and len(text) < 8)):
        return None  # 21-03-04 may start with its year, and 1.2.10 is a version
    from dateutil.parser import parse

    text = re.sub(r"[年月_]|(?<=^\d{4})\.", "-", text.removesuffix("日").removesuffix("月"))
    try:
        # dateutil fills in what is missing from a default, so what two defaults agree on was given.
        one, other = (
            parse(text, default=default, dayfirst=bool(year_last and day_first), ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, OverflowError, ArithmeticError):
        return None
    if (one.year, one.month) != (other.year, other.month):
        return None
    is_far_ahead = str(one.year) not in text and one.year > date.today().year + 10
    year = one.year - 100 if is_far_ahead else one.year
    if year_last and day_first is None:
        return (year,)
    return (year, one.month, one.day) if one.day == other.day else (year, one.month)
