"""The views that compare groups, and the groups that they are set to."""

from functools import lru_cache, partial

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.model.fields import path_pattern, read_field
from wordkin.corpus.model.grouping import named_groups
from wordkin.engine import Workbench
from wordkin.engine.analyses.groups.changes import Changes
from wordkin.engine.analyses.groups.contrast import UsageContrast
from wordkin.engine.analyses.groups.keywords import Keywords
from wordkin.engine.analyses.groups.side_by_side import CollocatesAgainst
from wordkin.engine.analyses.words.collocates import Collocates
from wordkin.tui.views.declaring import Dial, dial_of, has_query, has_text
from wordkin.tui.views.documents import short_source
from wordkin.tui.views.request import Request, varied
from wordkin.tui.views.table import pane_of
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import cut_names

AGAINST = "against"  # the choice of the other side, which is all the rest until it is made
FIRST_SIDES = "keywords", "contrast", "collocates"  # the choice of the first side, in each view
_MOST_VALUES = 200  # of a field whose values are listed as groups


class NoGroupsError(InputError):
    """A view compares groups, and the corpus has none."""


def name_fields(base: Workbench) -> list[str]:
    """The fields from file names whose values recur, as an author's does."""
    files = len(base.whole.report.files)
    sizes = {name: len(read_field(base.whole, name).values) for name in path_pattern(base.whole).groupindex}
    return [name for name, size in sizes.items() if 1 < size <= min(_MOST_VALUES, files / 2)]


def is_by_file(base: Workbench) -> bool:
    """Whether each file is a group only because no other groups were chosen."""
    return not (base.settings.by or base.settings.group) and len(base.source.groups) == len(base.source.report.files)


@lru_cache(2)
def compared_field(base: Workbench) -> str:
    """Until other groups are chosen, files such as 1945-Truman.txt are compared by their name, and not one by one."""
    return next(iter(name_fields(base) if is_by_file(base) else ()), base.settings.by)


def _grouped(request: Request, bench: Workbench) -> Workbench:
    return varied(bench, "by", compared_field(request.base))


def group_names(request: Request) -> list[str]:
    """Of all groups with documents, whichever of them the workbench is restricted to."""
    return named_groups(_grouped(request, request.base).whole)


def _chosen(request: Request, choice: str) -> str:
    """Nothing, if it still names a group from before the documents were regrouped or filtered."""
    name: str = request.choices.get(choice) or ""
    return name if name and name in group_names(request) else ""


def sides(request: Request, choice: str) -> tuple[str, str]:
    """Until they are chosen: the group with the most documents, and the only other group or else the rest."""
    names, corpus = group_names(request), _grouped(request, request.base).whole
    if len(names) < 2:
        raise NoGroupsError(tr("This view compares groups of documents, and this corpus has only one."))
    against = _chosen(request, AGAINST)
    sizes = np.bincount(corpus.arrays["document_group"]).tolist()
    others = {name: sum(sizes[each] for each in numbers) for name, numbers in corpus.members.items() if name != against}
    ours = _chosen(request, choice) or max(others, key=others.__getitem__)
    if len(names) == 2:
        return ours, names[1] if ours == names[0] else names[0]
    return ours, "" if against == ours else against


def _says(choice: str, request: Request) -> str:
    if choice == "collocates" and not _chosen(request, choice):
        return tr("compare groups")
    try:
        ours, theirs = sides(request, choice)
    except NoGroupsError:
        return tr("no groups")
    return " : ".join(cut_names([short_source(ours), short_source(theirs) or tr("the rest")], 10))


def _dial(choice: str) -> Dial:
    return Dial(
        "f7", N_("groups"), choice, group_names, default=lambda _: "", lists="groups", says=partial(_says, choice)
    )


KEYWORD_GROUPS, USAGE_GROUPS, COLLOCATE_GROUPS = map(_dial, FIRST_SIDES)
KEY_UNIT = Dial(
    "f9", N_("list"), "key", ("words", "phrases"), names={"words": N_("words"), "phrases": N_("phrases")}, when=has_text
)
USAGE_OF = Dial("f9", N_("of"), "usage", ("query", "all"), names={"query": N_("this word"), "all": N_("all words")})
MEASURE = dial_of(Collocates, "measure", "f9")


def keywords(request: Request) -> Pane:
    only_phrases = KEY_UNIT.value(request) == "phrases" and has_text(request)
    return pane_of(Keywords(_grouped(request, request.bench), *sides(request, "keywords"), only_phrases), request)


def collocates(request: Request) -> Pane:
    measure = MEASURE.value(request)
    if not _chosen(request, "collocates"):
        return pane_of(Collocates(request.bench, request.query, measure), request)
    ours, theirs = sides(request, "collocates")
    bench = _grouped(request, request.bench).using(group=ours)
    return pane_of(CollocatesAgainst(bench, request.query, measure, theirs, not theirs), request)


def usage(request: Request) -> Pane:
    bench, compared = _grouped(request, request.bench), sides(request, "contrast")
    if USAGE_OF.value(request) == "query":
        return pane_of(UsageContrast(bench, request.query, *compared), request)
    return pane_of(Changes(bench, *compared), request)


def is_usage_asked(request: Request) -> bool:
    return has_query(request) or USAGE_OF.value(request) == "all"
