"""The pinned word in a list: its row, and what its score was before the last step or edit."""

from collections.abc import Callable
from dataclasses import replace

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.engine import Workbench
from wordkin.engine.numeric.sparse import cell
from wordkin.engine.pipeline import stages
from wordkin.engine.pipeline.vocabulary import word_rows
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.listing import Column, Listing, Row
from wordkin.tui.widgets.pane import Item
from wordkin.tui.widgets.style import CONTEXT, DIM, Line, span


def pin_row(listing: Listing, word: str, place: int | None, detail: Callable[[], list[str]]) -> None:
    """Keep a word's row in view. If the list lacks it, `detail` says why."""
    cells = [word if column.cursor else "" if column.flex or not column.right else "·" for column in listing.columns]
    listing.pin(Row(cells, Item(detail, word=word)) if place is None else listing.row(place), place=place)


def pinned_column(request: Request) -> list[Column]:
    """In a list of documents, each pinned word is a column of counts."""
    return [Column(word, right=True, most=8) for word in request.pins]


def pinned_count(request: Request, document: int) -> list[Line]:
    rows = map(word_rows(request.bench), request.pins)
    counts = (cell(stages.bow(request.bench), document, row) if row >= 0 else 0 for row in rows)
    return [[span(f"{count:.0f}", CONTEXT) if count else span("·", DIM)] for count in counts]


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
    old = f"{request.pinned}: {old}" if len(request.pins) > 1 else old
    if before.source is not now.source:
        return tr("{old} before the edit → {new}", old=old, new=new)
    if replace(before.settings, window=now.settings.window) == now.settings:
        return tr("{old} at window {window} → {new}", old=old, window=before.settings.window, new=new)
    return tr("{old} before the change → {new}", old=old, new=new) if before.settings.by == now.settings.by else ""
