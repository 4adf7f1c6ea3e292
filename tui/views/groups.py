"""The views that compare groups, and the groups that they are set to."""

from functools import partial

import numpy as np

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.groups.changes import Changes
from wordkin.engine.analyses.groups.contrast import UsageContrast
from wordkin.engine.analyses.groups.frequency import groups_in_use
from wordkin.engine.analyses.groups.keywords import Keywords
from wordkin.engine.analyses.groups.side_by_side import CollocatesAgainst
from wordkin.engine.analyses.words.collocates import Collocates
from wordkin.tui.views.declaring import Dial, dial_of, has_query, has_text
from wordkin.tui.views.documents import short_source
from wordkin.tui.views.request import Request
from wordkin.tui.views.table import pane_of
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.style import cut_names

AGAINST = "against"  # the choice of the other side, which is all the rest until it is made
FIRST_SIDES = "keywords", "contrast", "collocates"  # the choice of the first side, in each view


class NoGroupsError(InputError):
    """A view compares groups, and the corpus has none."""


def group_names(request: Request) -> list[str]:
    """Of all groups with documents, whichever of them the workbench is restricted to."""
    corpus = request.base.whole
    return [corpus.groups[number] for number in groups_in_use(corpus)]


def _chosen(request: Request, choice: str) -> str:
    """Nothing, if it still names a group from before the documents were regrouped or filtered."""
    name: str = request.choices.get(choice) or ""
    return name if name and name in group_names(request) else ""


def sides(request: Request, choice: str) -> tuple[str, str]:
    """Until they are chosen: the group with the most documents, and the only other group or else the rest."""
    names, corpus = group_names(request), request.base.whole
    if len(names) < 2:
        raise NoGroupsError(tr("This view compares groups of documents, and this corpus has only one."))
    against = _chosen(request, AGAINST)
    by_size = np.argsort(-np.bincount(corpus.arrays["document_group"]), kind="stable")
    ours = _chosen(request, choice) or next(corpus.groups[i] for i in by_size if corpus.groups[i] != against)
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
    return pane_of(Keywords(request.bench, *sides(request, "keywords"), only_phrases), request)


def collocates(request: Request) -> Pane:
    measure = MEASURE.value(request)
    if not _chosen(request, "collocates"):
        return pane_of(Collocates(request.bench, request.query, measure), request)
    ours, theirs = sides(request, "collocates")
    bench = request.bench.using(group=ours)
    return pane_of(CollocatesAgainst(bench, request.query, measure, theirs, not theirs), request)


def usage(request: Request) -> Pane:
    compared = sides(request, "contrast")
    if USAGE_OF.value(request) == "query":
        return pane_of(UsageContrast(request.bench, request.query, *compared), request)
    return pane_of(Changes(request.bench, *compared), request)


def is_usage_asked(request: Request) -> bool:
    return has_query(request) or USAGE_OF.value(request) == "all"
