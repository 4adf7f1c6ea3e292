"""The pinned word in a list: its row, and what its score was before the last step or edit."""

from collections.abc import Callable
from dataclasses import replace

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import vocabulary
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item
from wordkin.tui.widgets.style import CONTEXT, DIM, Line, span


def pin_row(listing: Listing, word: str, place: int | None, detail: Callable[[], list[str]]) -> None:
    """Keep a word's row in view. If the list lacks it, `detail` says why."""
    cells = [word if column.cursor else "" if column.flex or not column.right else "·" for column in listing.columns]
    listing.pin(Row(cells, Item(detail, word=word)) if place is None else listing.row(place))


def pinned_column(request: Request) -> list[Column]:
    """In a list of documents, the pinned word is a column of counts."""
    return [Column(request.pinned, right=True, most=8)] if request.pinned else []


def pinned_count(request: Request, document: int) -> list[Line]:
    if not request.pinned:
        return []
    bench = request.bench
    row = int(vocabulary(bench).rows[bench.corpus.ids[request.pinned]])
    count = cell(stages.bow(bench), document, row) if row >= 0 else 0
    return [[span(f"{count:.0f}", CONTEXT) if count else span("·", DIM)]]


def change(request: Request, score_in: Callable[[Workbench], str]) -> str:
    """The pinned word's score before the last step or edit, and now."""
    now = request.bench
    before = request.before or request.base
    if before.source is now.source and before.settings == now.settings:
        return ""

    def shown(bench: Workbench) -> str:
        try:
            return score_in(bench)
        except InputError:
            return tr("none")

    old, new = shown(before), shown(now)
    if before.source is not now.source:
        return tr("{old} before the edit → {new}", old=old, new=new)
    if replace(before.settings, window=now.settings.window) == now.settings:
        return tr("{old} at window {window} → {new}", old=old, window=before.settings.window, new=new)
    return tr("{old} before the change → {new}", old=old, new=new)
