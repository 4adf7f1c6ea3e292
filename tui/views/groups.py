"""The views that compare groups, and how they choose them."""

import numpy as np

from wordkin import engine
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.groups.changes import Changes
from wordkin.engine.analyses.groups.contrast import UsageContrast
from wordkin.engine.analyses.groups.frequency import groups_in_use
from wordkin.engine.analyses.groups.keywords import Keywords
from wordkin.engine.analyses.groups.side_by_side import CollocatesAgainst
from wordkin.engine.analyses.words.collocates import Collocates
from wordkin.engine.numeric.ranking import items_of
from wordkin.engine.tables.arguments import arguments_of
from wordkin.tui.views.following import Following
from wordkin.tui.views.request import Dial, Request, has_query
from wordkin.tui.views.table import dial_of, pane_of, plain_list
from wordkin.tui.widgets.pane import Pane
from wordkin.tui.widgets.shared_cursor import Listed


def group_names(request: Request) -> list[str]:
    """Of all groups with documents, whichever of them the workbench is restricted to."""
    corpus = request.base.whole
    return [corpus.groups[number] for number in groups_in_use(corpus)]


def chosen_group(dial: Dial, request: Request) -> str:
    """Nothing, if the dial still names a group from before the documents were regrouped or filtered."""
    name: str = dial.value(request)
    return name if name in group_names(request) else ""


def group_dial(key: str, label: str, name: str, unturned: str) -> Dial:
    """`unturned` says what is used until a group is chosen."""
    return Dial(
        key, label, name, lambda request: ["", *group_names(request)], default=lambda _: "", names={"": unturned}
    )


AGAINST = group_dial("f8", N_("against"), "against", N_("against the rest"))


def need_groups(request: Request) -> None:
    if len(group_names(request)) < 2:
        raise InputError(
            tr("This corpus has no groups to compare. Open several files (ctrl+o), or group by a field (ctrl+f).")
        )


def other_side(request: Request, group: str) -> str:
    """The only other group, or the one on the dial. Nothing means all the rest."""
    others, against = [name for name in group_names(request) if name != group], chosen_group(AGAINST, request)
    if len(others) == 1:
        return others[0]
    return against if against in others else ""


KEYWORD_GROUP = group_dial("f7", N_("group"), "keywords", N_("group of the row"))
COLLOCATE_GROUP = group_dial("f7", N_("group"), "collocates", N_("most hits"))
CONTRAST_GROUP = group_dial("f7", N_("group"), "contrast", N_("largest group"))
MEASURE = dial_of(arguments_of(Collocates)["measure"], "f9")


def keywords(request: Request, only_phrases: bool = False) -> Pane:
    """Of the group on the dial or, until that is turned, of the highlighted document."""
    need_groups(request)
    listed, against = request.listed.get("document"), chosen_group(AGAINST, request)

    def of(group: str) -> Pane:
        return pane_of(Keywords(request.bench, group, "" if against == group else against, only_phrases), request)

    def highlighted() -> str:
        return request.bench.corpus.group(
            int(listed.items[listed.listing.cursor]) if listed and len(listed.items) else 0
        )

    group = chosen_group(KEYWORD_GROUP, request)
    return of(group) if group else Following(highlighted, of)


def collocates_in_groups(request: Request) -> Pane:
    """Until the dials are turned: the group that uses the query most, and the other group or the rest."""
    need_groups(request)
    if not has_query(request):
        raise InputError(tr("Type a word, to see its collocates in two groups side by side."))
    group, against = chosen_group(COLLOCATE_GROUP, request), chosen_group(AGAINST, request)
    if not group:
        counted = engine.frequency(request.bench, request.query)
        group = max(counted, key=lambda each: (each.group != against, each.count)).group
    against, bench = other_side(request, group), request.bench.using(group=group)
    return pane_of(CollocatesAgainst(bench, request.query, MEASURE.value(request), against, not against), request)


def _contrasted(request: Request) -> tuple[str, str]:
    """Until the dials are turned: the group with the most documents, and the other group or the rest."""
    need_groups(request)
    corpus, against = request.bench.whole, chosen_group(AGAINST, request)
    by_size = np.argsort(-np.bincount(corpus.arrays["document_group"]), kind="stable")
    largest = next(corpus.groups[i] for i in by_size if corpus.groups[i] != against)
    group = chosen_group(CONTRAST_GROUP, request) or largest
    return group, other_side(request, group)


def usage_contrast(request: Request) -> Pane:
    sides = _contrasted(request)
    if not has_query(request):
        raise InputError(tr("Type a word, to see whether two groups use it differently."))
    return pane_of(UsageContrast(request.bench, request.query, *sides), request)


def usage_changes(request: Request) -> Pane:
    asked = Changes(request.bench, *_contrasted(request))
    listing = plain_list(asked, request)
    if not listing.pinned:
        listing.move_to(next(filter(None, map(asked.place_of, request.own_words)), 0))
    return listing


def listed_collocates(request: Request) -> Pane:
    asked = Collocates(request.bench, request.query, MEASURE.value(request))
    listing = plain_list(asked, request)
    request.listed["context"] = Listed(listing, items_of(asked.entries))
    return listing
