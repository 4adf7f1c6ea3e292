"""The keywords of a group, with how far each can be trusted."""

from functools import partial

from wordkin import engine
from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import N_, tr
from wordkin.engine.groups.keywords import CHANCE, comparison, ranked_keywords
from wordkin.engine.worked import groups, scores
from wordkin.tui.common.columns import of_keywords, why_no_phrases
from wordkin.tui.panels.documents import short_source, word_lines_page
from wordkin.tui.panels.following import Following
from wordkin.tui.panels.pins import pin_row
from wordkin.tui.panels.request import Panel, Request
from wordkin.tui.panels.word_lists import word_rows
from wordkin.tui.studies.groups import AGAINST, chosen_group, group_dial, group_names
from wordkin.tui.widgets.listing import Cell, Column, Listing, Row
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import DIM, PLAIN, span

_GROUP = group_dial("f7", N_("group"), "keywords", N_("group of the row"))


def keywords(request: Request, only_phrases: bool = False) -> Pane:
    """Of the group on the dial or, until that is turned, of the highlighted document."""
    corpus = request.bench.corpus
    if len(group_names(request)) < 2:
        raise InputError(
            tr(
                "Keywords compare one group of documents with the rest, and this corpus has no groups. "
                "Open several files or folders, or group by a field (ctrl+f)."
            )
        )
    if group := chosen_group(_GROUP, request):
        return _keywords_of(request, only_phrases, group)
    listed = request.listed.get("document")

    def highlighted() -> str:
        return corpus.group(int(listed.items[listed.listing.cursor]) if listed and len(listed.items) else 0)

    return Following(highlighted, partial(_keywords_of, request, only_phrases))


def _keywords_of(request: Request, only_phrases: bool, group: str) -> Pane:
    bench = request.bench.using(phrases=True) if only_phrases else request.bench
    against = chosen_group(AGAINST, request)
    if against == group:
        against = ""
    ranking, found = ranked_keywords(bench, group, against=against, only_phrases=only_phrases)
    compared = comparison(bench, group, against)
    caveat = groups.too_few_units(compared)

    def row(i: int) -> Row:
        each = found[i]
        g2, ratio = scores.keyword_steps(each)
        spread, chance = groups.spread_step(each, compared), groups.shuffle_step(each, compared)
        item = Item(
            lambda: [ratio, chance, spread, g2],
            lambda: word_lines_page(bench.using(group=group), each.word, [g2, ratio, spread, chance]),
            each.word,
        )
        style = DIM if each.p > CHANCE and not caveat else PLAIN
        texts = each.word, each.count, each.elsewhere, f"{each.score:z.1f}", f"{each.log_ratio:z.2f}"
        documents = f"{each.documents}:{each.documents_elsewhere}"
        cells: list[Cell] = [[span(text, style)] for text in (*texts, documents, groups.p_value(each.p))]
        return Row(cells, item)

    columns = [
        Column(tr("phrase") if only_phrases else tr("word"), cursor=True, most=24 if only_phrases else 16),
        Column(tr("here"), right=True, optional=1),
        Column(tr("there") if against else tr("rest"), right=True, optional=2),
        Column(tr("G²"), right=True, optional=3),
        *(Column(name, right=True) for name in (tr("log ratio"), tr("docs"), tr("p"))),
    ]
    title = N_("keywords of {group} against {against}") if against else N_("keywords of {group}")
    if only_phrases:
        title = N_("phrases of {group} against {against}") if against else N_("phrases of {group}")
    title = tr(title, group=short_source(group), against=short_source(against))
    listing = Listing(title, columns, len(found), row, order=(group, against))
    listing.above.append([span(caveat or tr("by G², with doubtful words moved down"), DIM)])
    if not found:
        listing.above = [why_no_phrases(bench.settings)]
    elif pinned := request.pinned:
        rank = ranking.rank_of(word_rows(bench.using(group=""))(pinned))
        pin_row(listing, pinned, rank - 1 if rank else None, partial(scores.idf_steps, bench, pinned))
    listing.result = lambda: of_keywords(engine.keywords(bench, group, None, against, only_phrases))
    flags = ["--against", against] if against else []
    listing.command = ["keywords", group], [*flags, "--only-phrases"] if only_phrases else flags
    return listing


KEYWORDS = Panel("keywords", N_("keywords"), keywords, (_GROUP, AGAINST), least_width=52)
KEY_PHRASES = Panel(
    "phrases", N_("phrases"), partial(keywords, only_phrases=True), (_GROUP, AGAINST), needs_text=True, least_width=52
)
