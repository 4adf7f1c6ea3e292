"""The views about the collection itself: its topics, and whether its groups can be told apart."""

from dataclasses import replace
from functools import partial

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.analyses.documents.topics import Topics, TopicsOfDocuments, TopicTrend
from wordkin.engine.analyses.groups.classifier import confusion, folds, verdict
from wordkin.engine.analyses.groups.classify import Classify, EachDecision, SomeDecisions
from wordkin.engine.numeric import viewport
from wordkin.engine.numeric.sparse import matrix_of
from wordkin.engine.pipeline.matrices import Axis, Sheet
from wordkin.tui.common.formats import result_of
from wordkin.tui.views.custom.frequency import GROUPED_BY, trend_field
from wordkin.tui.views.declaring import Dial
from wordkin.tui.views.documents import short_source
from wordkin.tui.views.groups import NoGroupsError, compared_field
from wordkin.tui.views.request import Request, varied
from wordkin.tui.views.table import pane_of, plain_list
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import SHADES, WORD, span

_HELD_WITHIN = 100  # places of a topic's words, in which the query is looked for
_TOPIC_LISTS = {"topics": N_("list"), "trend": N_("by group"), "each": N_("by document")}
_RESULTS = {"confusion": N_("confusion"), "groups": N_("by group"), "each": N_("doubtful labels")}

TOPIC_LIST = Dial("f9", N_("list"), "topics", tuple(_TOPIC_LISTS), names=_TOPIC_LISTS)
TOPIC_COUNT = Dial("f8", N_("topics"), "count", (0, 5, 8, 10, 15, 20, 30, 50), names={0: N_("usual number")})
TOPICS_BY = replace(GROUPED_BY, when=lambda request: TOPIC_LIST.value(request) == "trend")
CLASSIFIED = Dial("f9", N_("list"), "classify", tuple(_RESULTS), names=_RESULTS)
CLASSIFIED_BY = replace(
    GROUPED_BY,
    default=lambda request: compared_field(request.base),
    says=lambda request: tr("by {field}", field=compared_field(request.base) or tr("group")),
)


def topics(request: Request) -> Pane:
    count, shown = TOPIC_COUNT.value(request), TOPIC_LIST.value(request)
    if shown == "trend":
        return pane_of(TopicTrend(varied(request.bench, "by", trend_field(request)), count, True), request)
    if shown == "each":
        return pane_of(TopicsOfDocuments(request.bench, count, True), request)
    asked = Topics(request.bench, count)
    listing = plain_list(asked, request)
    if request.row is not None:
        holders, places = np.nonzero(asked.model.ranked[:, :_HELD_WITHIN] == request.row)
        found = sorted(zip(places.tolist(), holders.tolist(), strict=True))
        where = ", ".join(tr("word {place} of topic {topic}", place=at + 1, topic=topic + 1) for at, topic in found[:3])
        nowhere = tr("in no topic's first {count} words", count=_HELD_WITHIN)
        listing.above.append([span(brief(request.own_words[0]), WORD), span(f": {where or nowhere}")])
        listing.cursor = listing.start = found[0][1] if found else 0
    return listing


def classified(request: Request) -> Pane:
    bench = varied(request.bench, "by", compared_field(request.base))
    if len(bench.whole.groups) < 2:
        raise NoGroupsError(tr("This view compares groups of documents, and this corpus has only one."))
    if CLASSIFIED.value(request) != "confusion":
        return pane_of(EachDecision(bench, True) if CLASSIFIED.value(request) == "each" else Classify(bench), request)
    groups, counts = folds(bench).groups, confusion(bench)
    cells, names = matrix_of(counts), list(map(short_source, groups))

    def item(row: int, column: int) -> Item:
        message = N_("{count:,} of the {all:,} documents of {label} were taken for {predicted}")
        step = tr(message, count=counts[row, column], all=counts[row].sum(), label=names[row], predicted=names[column])
        page = partial(pane_of, SomeDecisions(bench, True, groups[row], groups[column]), request)
        return Item(lambda: [step, *verdict(bench)[1:]], page)

    shown = Sheet(cells, lambda: cells, Axis("group", names), Axis("group", names), transposed=False)
    pane = MatrixPane(tr("confusion"), shown, viewport.profile(cells, len(SHADES)), item, None)
    pane.title, pane.legend = verdict(bench)[0], [tr("rows: the true group"), tr("columns: the predicted one")]
    pane.asked = Classify(bench)
    pane.result = partial(result_of, pane.asked)
    return pane
