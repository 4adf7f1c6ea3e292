"""--by: the groups are the values of a field, or bins of its numbers or dates."""

import math
import re
from bisect import bisect_right
from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import pairwise
from pathlib import PurePath
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError, SettingError, brief, pick_name, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import Option
from wordkin.corpus.model.corpus import Array, Corpus
from wordkin.corpus.model.fields import FILE, GROUP, SPEAKER, Field, field_names, field_of, find_field, read_field
from wordkin.corpus.model.points import Point, as_dates, is_date, natural_order, points, typed_point, written

PARTS = Option("parts", 10, N_("Make so many groups of equal length, in the order of the text"), limits=(2, 2000))
_LONGEST_SCALE = 2000  # steps
PERIODS = ("decade", "year", "month")


def by_field(corpus: Corpus, by: str) -> str:
    return "" if _equal_parts(corpus, by) else _parts(corpus, by)[0]


def _equal_parts(corpus: Corpus, by: str) -> int:
    """The N of parts:N, unless a field has that name."""
    name, _, count = by.strip().lower().partition(":")
    return int(PARTS.parse(count)) if name == PARTS.name and name not in field_names(corpus) else 0


def _in_parts(corpus: Corpus, count: int) -> Corpus:
    """A document belongs to the part in which its middle lies."""
    middles = (corpus.offsets[:-1] + corpus.offsets[1:]) / 2
    codes = np.minimum(middles * count // corpus.offsets[-1], count - 1).astype(np.int32)
    if len(np.unique(codes)) < count:
        message = N_("The documents are too few or too long for {count} equal parts. Try fewer, or a smaller --unit")
        raise InputError(tr(message, count=count))
    return with_groups(corpus, Field(PARTS.name, [str(number + 1) for number in range(count)], codes), range(count))


def _parts(corpus: Corpus, by: str) -> tuple[str, str, str]:
    """The field, and the sign and the rest if it is binned or cut."""
    parts = re.fullmatch(r"(.+?)\s*(:?@|:)([^@]*)", by.strip())
    if parts is None or by.strip().casefold() in map(str.casefold, field_names(corpus)):
        return find_field(corpus, by), "", ""
    return find_field(corpus, parts[1]), parts[2], parts[3].strip().lower()


def documents_of_groups(corpus: Corpus, groups: Iterable[str]) -> Array:
    return np.flatnonzero(in_groups(corpus, groups)[corpus.arrays["document_group"]])


def in_groups(corpus: Corpus, groups: Iterable[str]) -> Array:
    """Which of `corpus.groups` belong to any of the named ones."""
    inside = np.zeros(len(corpus.groups), bool)
    inside[[number for name in groups for number in corpus.members.get(name, ())]] = True
    return inside


def opposed(corpus: Corpus, group: str, against: str) -> tuple[Array, Array]:
    """`in_groups` for a group and for another one, or the rest. What is in both is on neither side."""
    ours = in_groups(corpus, [group])
    theirs = in_groups(corpus, [against]) if against else ~ours
    return ours & ~theirs, theirs & ~ours


def groups_overlap(corpus: Corpus) -> bool:
    numbers = [number for each in corpus.members.values() for number in each]
    return len(set(numbers)) < len(numbers)


def regroup(corpus: Corpus, by: str) -> Corpus:
    """The same documents in other groups. `by` is FIELD, FIELD:WIDTH, FIELD:PERIOD, FIELD@CUT,CUT or parts:N."""
    if count := _equal_parts(corpus, by):
        return _in_parts(corpus, count)
    name, sign, how = _parts(corpus, by)
    field = read_field(corpus, name)
    if not sign:
        grouped = with_groups(corpus, field, natural_order(field.values))
        may_list = name not in (FILE, GROUP, SPEAKER)
        return replace(grouped, has_listed_groups=may_list)
    bins = _cut(field, how) if "@" in sign else _binned(field, how)
    # A value that is no number or date, such as "unknown", stays a group of its own.
    field = field_of(field.name, [each or value for each, value in zip(bins, field.values, strict=True)], field.codes)
    return with_groups(corpus, field, natural_order(field.values))


def with_groups(corpus: Corpus, field: Field, order: Sequence[int]) -> Corpus:
    unread: Any = corpus.arrays  # those of a large index stay so
    arrays = ChainMap({"document_group": np.argsort(order).astype(np.int32)[field.codes]}, unread)
    return replace(corpus, groups=[field.values[at] for at in order], arrays=arrays)


def measured(field: Field, to_the_month: bool = False, dates: bool = False) -> list[Point | None]:
    """The points of a field that must have some. Where `dates` are asked for, Unix times count as such."""
    found = points(field.values, field.name if to_the_month else "")
    found = as_dates(found, field.name) if dates else found
    if not any(found):
        message = N_('Bins and ranges need numbers or dates, and "{field}" holds: {values}')
        raise InputError(tr(message, field=field.name, values=some(field.values, 3)))
    if to_the_month and all(len(point) == 1 for point in found if point):
        message = N_('Months and days need dates such as 2020-03-31, and "{field}" holds: {values}')
        raise InputError(tr(message, field=field.name, values=some(field.values, 3)))
    return found


def _binned(field: Field, how: str) -> list[str | None]:
    found = measured(field, to_the_month=how == "month", dates=how in PERIODS)
    known = [point for point in found if point]
    if how in PERIODS and not all(-10_000 < point[0] < 10_000 for point in known):
        message = N_('A {period} needs years or dates, and "{field}" holds {value}. Give a width, as in {field}:10')
        raise InputError(tr(message, period=how, field=field.name, value=written(max(known))))
    bin_of = _period(how) if how in PERIODS else _of_width(field.name, how, known)
    return [bin_of(point) if point else None for point in found]


def _period(period: str) -> Callable[[Point], str]:
    def bin_of(point: Point) -> str:
        year = math.floor(point[0])
        if period == "decade":
            return f"{year // 10 * 10}s"
        return written((year, *point[1:2]) if period == "month" else (year,))

    return bin_of


def _of_width(name: str, typed: str, known: Sequence[Point]) -> Callable[[Point], str]:
    given = typed_point(typed)
    if given is None or len(given) > 1 or given[0] <= 0:
        message = N_(
            '"{how}" is no way to bin. Give a width, as in {field}:10; decade, year or month; '
            "or the values to cut at, as in {field}@1976,1990"
        )
        raise SettingError(tr(message, how=brief(typed), field=name))
    width = Decimal(given[0])
    whole = width == int(width) and all(point[0] == int(point[0]) for point in known)

    def bin_of(point: Point) -> str:
        start = math.floor(point[0] / width) * width
        return _span((start,), (start + width - 1 if whole else start + width,))

    return bin_of


def _cut(field: Field, typed: str) -> list[str | None]:
    """Each cut starts a new bin, which is named by the least and the greatest value in it."""
    found = measured(field)
    given = [typed_point(each, found) for each in typed.split(",")]
    if not all(given):
        message = N_('The cuts are numbers or dates, as in {field}@1976,1990 or {field}@2020-03, not "{cuts}"')
        raise SettingError(tr(message, field=field.name, cuts=brief(typed)))
    cuts = sorted(filter(None, given))
    if re.search(r"(?<!\d)\d{1,3},\d{3}\b", typed) and (",0" in typed or cuts[0] <= min(filter(None, found))):
        message = N_('A comma parts two cuts, so write thousands without one, as in {field}@1000, and not "{cuts}"')
        raise SettingError(tr(message, field=field.name, cuts=brief(typed)))
    if all(map(is_date, cuts)) or any(len(cut) > 1 for cut in cuts):
        found = measured(field, to_the_month=any(len(cut) > 1 for cut in cuts), dates=True)
    members: dict[int, list[Point]] = {}
    for point in filter(None, found):
        members.setdefault(bisect_right(cuts, point), []).append(point)
    bins = {number: _span(min(each), max(each)) for number, each in members.items()}
    return [bins[bisect_right(cuts, point)] if point else None for point in found]


def _span(first: Point, last: Point) -> str:
    return written(first) if first == last else f"{written(first)}..{written(last)}"


def on_a_scale(names: Sequence[str]) -> list[int] | None:
    """Where groups that are years, dates or equal bins stand on an axis, in steps from the first."""
    found = [re.fullmatch(r"(-?\d{1,9})(?:-(\d\d))?(?:-(\d\d))?(?:s|\.\.(-?\d+))?", name) for name in names]
    known = [each for each in found if each]
    if len(known) < 3 or not all(found[: len(known)]) or len(found) > len(known) + 1:
        return None
    if len({(int(each[4]) - int(each[1]) if each[4] else 0, bool(each[2]), bool(each[3])) for each in known}) > 1:
        return None
    try:
        times = [_time(*each.groups()[:3]) for each in known]
    except ValueError:
        return None
    steps = [later - earlier for earlier, later in pairwise(times)]
    if min(steps) <= 0:
        return None
    step = max(math.gcd(*steps), (times[-1] - times[0]) // _LONGEST_SCALE)
    places = [0]
    for time in times[1:]:
        places.append(max(places[-1] + 1, (time - times[0]) // step))
    return places + [places[-1] + 2] * (len(found) - len(known))  # (none) stands apart


def _time(year: str, month: str | None, day: str | None) -> int:
    if month and day:
        return date(int(year), int(month), int(day)).toordinal()
    return int(year) * 12 + int(month) if month else int(year)


def find_groups(corpus: Corpus, names: Sequence[str]) -> list[str]:
    """In the corpus's order. There may be thousands, so only those that are not spelt exactly are looked for."""
    wanted = {name if name in corpus.members else find_group(corpus, name) for name in names}
    return [name for name in corpus.members if name in wanted]


def find_group(corpus: Corpus, name: str) -> str:
    if len(corpus.members) < 2 and name.casefold() not in map(str.casefold, corpus.groups):
        raise InputError(
            tr(
                "{corpus} has no groups. They come from --by, --group-column, subfolders or several files.",
                corpus=corpus.name,
            )
        )
    return pick_name(
        name,
        corpus.members,
        N_('There is no group "{name}". Choose from: {choices}'),
        lambda group: group if ".." in group else PurePath(group).stem,
    )


def named_groups(corpus: Corpus) -> list[str]:
    """The names of `corpus.members`, in natural order."""
    names = list(corpus.members)
    return [names[at] for at in natural_order(names)]


def groups_in_use(corpus: Corpus) -> list[int]:
    """The numbers of the groups that have documents, in natural order: 9 comes before 10."""
    used = np.flatnonzero(np.bincount(corpus.arrays["document_group"])).tolist()
    return [used[at] for at in natural_order([corpus.groups[number] for number in used])]
