"""--where: keep the documents whose fields meet some conditions."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fnmatch import translate
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from wordkin.corpus.base.errors import InputError, SettingError, brief, some
from wordkin.corpus.base.messages import N_, ngettext, tr, worded
from wordkin.corpus.model.corpus import Array, Corpus
from wordkin.corpus.model.fields import (
    FILE,
    GROUP,
    NONE,
    Field,
    field_of,
    find_field,
    read_field,
    spelling,
    unmatched_notes,
)
from wordkin.corpus.model.grouping import measured, with_groups
from wordkin.corpus.model.lists import each_value
from wordkin.corpus.model.points import as_dates, is_date, natural_order, points, typed_point
from wordkin.corpus.model.subset import take

CONDITION = re.compile(r"\s*(.+?)\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*", re.DOTALL)

_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def narrow(corpus: Corpus, conditions: Sequence[str]) -> Corpus:
    """The documents that meet all conditions, in the groups that are left. Of several `=` on one field, one will do."""
    met: dict[tuple[str, str], Array] = {}
    for condition in conditions:
        field, sign, chosen = _read(corpus, condition)
        key = field.name, "" if sign == "=" else condition
        met[key] = met.get(key, False) | chosen[field.codes]
    kept = np.flatnonzero(np.logical_and.reduce(list(met.values())))
    if not len(kept):
        raise InputError(tr("No document meets all of these: {conditions}", conditions=some(conditions)))
    if len(kept) == len(corpus):
        return corpus
    corpus = take(_noting_only(corpus, kept), kept)
    groups = field_of(GROUP, corpus.groups, corpus.arrays["document_group"])
    return with_groups(corpus, groups, range(len(groups.values)))


def _noting_only(corpus: Corpus, documents: Array) -> Corpus:
    """It does not matter that --fields misses a file which is left out."""
    stale = [worded(note, "en") for note in unmatched_notes(corpus)] if corpus.reading.fields else []
    notes = [note for note in corpus.report.notes if worded(note, "en") not in stale]
    if notes == corpus.report.notes:
        return corpus
    notes += unmatched_notes(corpus, np.unique(corpus.arrays["document_file"][documents]).tolist())
    return replace(corpus, report=replace(corpus.report, notes=notes))


def condition_notes(corpus: Corpus, conditions: Sequence[str]) -> list[str]:
    """The `!=` conditions that leave nothing out, which may be misspelt, and the values that a range cannot read."""
    notes = []
    for condition in conditions:
        field, sign, chosen = _read(corpus, condition)
        if sign == "!=" and chosen.all():
            notes.append(tr("--where {condition} leaves no document out", condition=condition))
        if unread := _unread(field, condition):
            notes.append(
                ngettext(
                    '{condition} cannot judge {count:,} document, whose "{field}" is no number or date: {values}',
                    '{condition} cannot judge {count:,} documents, whose "{field}" is no number or date: {values}',
                    int(np.isin(field.codes, unread).sum()),
                    condition=condition,
                    field=field.name,
                    values=some((field.values[at] for at in unread), 5),
                )
            )
    return notes


def _unread(field: Field, condition: str) -> list[int]:
    """The values that are no points, if the condition goes by points."""
    parts = CONDITION.fullmatch(condition)
    assert parts
    wanted = [each for each in parts[3].split("|") if not _named(field, each.strip()).any()]
    ends = [end for each in ([parts[3]] if parts[2] in _COMPARE else wanted) for end in each.split("..")]
    bounds = list(filter(None, map(typed_point, ends)))
    found = points(field.values) if bounds else []
    found = as_dates(found, field.name) if all(map(is_date, bounds)) else found
    return [at for at, point in enumerate(found) if point is None and field.values[at] != NONE]


def _read(corpus: Corpus, condition: str) -> tuple[Field, str, Array]:
    """A condition's field and sign, and which of the field's values meet it."""
    parts = CONDITION.fullmatch(condition)
    if parts is None:
        message = N_('A condition looks like team=web, file!=README or year=1980..1989, not "{condition}"')
        raise SettingError(tr(message, condition=brief(condition)))
    field = read_field(corpus, find_field(corpus, parts[1]))
    sign, wanted = parts[2].replace("==", "="), parts[3]
    if sign in _COMPARE:
        chosen = _compared(field, sign, wanted)
    else:
        chosen = _named(field, wanted)
        if not chosen.any():
            alternatives = [_matching(field, each.strip().strip("\"'")) for each in wanted.split("|")]
            missing = [each for each, found in zip(wanted.split("|"), alternatives, strict=True) if not found.any()]
            if missing and sign == "=":
                raise _no_document(field, f"{field.name}={missing[0]}")
            chosen = np.logical_or.reduce(alternatives)
    if sign == "!=":
        chosen = ~chosen
    if not chosen.any():
        raise _no_document(field, condition)
    return field, sign, chosen


def _no_document(field: Field, condition: str) -> InputError:
    values = [field.values[at] for at in natural_order(field.values)]
    message = N_('No document has {condition}. The values of "{field}" are: {values}')
    return InputError(tr(message, condition=brief(condition), field=field.name, values=some(values)))


def _matching(field: Field, wanted: str) -> Array:
    """By name, or else as a range, a glob, or a number or date that is written in another way."""
    named = _named(field, wanted)
    if named.any():
        return named
    low, is_range, high = (part.strip() for part in wanted.partition(".."))
    if is_range and all(typed_point(end) for end in (low, high) if end) and (low or high):
        ends = [_compared(field, sign, end) for sign, end in ((">=", low), ("<=", high)) if end]
        return np.asarray(np.logical_and.reduce(ends))
    if re.search(r"[*?\[]", wanted):
        return _where(field, re.compile(translate(spelling(wanted))).match)
    if typed_point(wanted) and any(points(field.values)):
        return np.asarray(_compared(field, ">=", wanted) & _compared(field, "<=", wanted))
    if is_range:
        raise _no_point(wanted)
    return named


def _named(field: Field, wanted: str) -> Array:
    return _where(field, spelling(wanted or NONE).__eq__)


def _where(field: Field, fits: Callable[[str], object]) -> Array:
    """A cell also goes by each value that it lists, and a file by its name without the folders or the suffix."""
    values = list(map(spelling, field.values))
    if field.name not in (FILE, GROUP):
        listed = zip(values, each_value(values), strict=True)
        return np.array([any(map(fits, (value, *each))) for value, each in listed])
    paths = ((value, PurePosixPath(value)) for value in values)
    return np.array([any(map(fits, (value, path.name, path.stem))) for value, path in paths])


def _compared(field: Field, sign: str, typed: str) -> Array:
    """A date is compared only as finely as the bound is given, so ..1989 takes in all of 1989."""
    found = measured(field)
    bound = typed_point(typed, found)
    if bound is None:
        raise _no_point(typed)
    if is_date(bound):
        found = measured(field, to_the_month=len(bound) > 1, dates=True)
    return np.array([point is not None and _COMPARE[sign](point[: len(bound)], bound) for point in found])


def _no_point(typed: str) -> SettingError:
    message = N_('A range or comparison takes numbers, or dates such as 2020-03-31, not "{value}"')
    return SettingError(tr(message, value=brief(typed)))
