"""The parts between the header and the footer, each drawn from the ui as lines of a given size."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.tui.actions import lessons
from wordkin.tui.app.edges import fitting_views, name_views
from wordkin.tui.state.ui import Ui
from wordkin.tui.state.view import View
from wordkin.tui.tabs import TABS
from wordkin.tui.views.request import Side
from wordkin.tui.widgets.buttons import Choose, Press, button
from wordkin.tui.widgets.pane import Area, Pane, frame
from wordkin.tui.widgets.style import (
    BOLD,
    BUSY,
    DIM,
    ERROR,
    TITLE,
    Line,
    bar,
    fit,
    hints,
    span,
    width_of,
    wrap,
    wrap_all,
)


class Frame:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.session = ui.session
        self.first_row: dict[Side | None, int] = {}  # where each pane starts within its frame
        self._bodies: dict[Side, tuple[object, list[Line]]] = {}  # as they were last drawn, and from what

    def panel(self, side: Side, width: int, height: int) -> list[Line]:
        ui = self.ui
        view = self.session.view
        active = ui.side == side and not ui.dialog
        room = width - 4
        pane = None
        if view:
            pane = view.main if side == "main" else view.side
        heading = pane.heading(room) if pane else ""
        status = pane.status(room) if pane else ""
        upper, is_titled = self._views(side, pane, active, room)
        # A title that finds no room among the views takes the lower edge if that is free, and else a row.
        untold = "" if is_titled else heading
        above = [[span(f" {untold}", BOLD)]] if untold and status else []
        self.first_row[side] = 1 + len(above)
        lower = [span(status, DIM) if status else span(untold)] if status or untold else []
        if self.session.stale and not self.session.failure:
            lower = [span(f" {tr('updating')} ", BUSY)]
        elif view and not view.exact and side == "list":
            lower = [span(f" {tr('not yet exact')} ", BUSY)]
        body: list[Line] = []
        if view and pane:
            body = _or_why_not(partial(self._body, view, pane, side, (width, height - len(above)), active), room)
        return frame(above + body, upper, lower, (width, height), active)

    def _body(self, view: View, pane: Pane, side: Side, size: tuple[int, int], active: bool) -> list[Line]:
        chosen = view.side.current()
        # A stale view is about to go, so it is drawn again only if the user has moved in it.
        key = pane, pane.current(), chosen, size, active
        drawn, body = self._bodies.get(side, (None, []))
        if not (self.session.stale and drawn == key):
            body = pane.draw(self._area(*size, active, chosen.word if chosen else None))
            self._bodies[side] = key, body
        return body

    def _views(self, side: Side, pane: Pane | None, active: bool, room: int) -> tuple[Line, bool]:
        """The upper edge, and whether the pane's title stands in it, in place of a label that it repeats."""
        ui = self.ui
        panels = TABS[ui.tab].panels(side)
        key = "^n" if side == "main" else "^l"
        views = [(tr(panel.label), Choose(f"{ui.tab}.{side}", panel.name)) for panel in panels]
        chosen = panels.index(ui.panel(side))
        label, choice = views[chosen]
        if pane:
            others = width_of(name_views(key, views, chosen, active)) - cell_len(label)
            title = pane.heading(room - others)
            if len(views) == 1 or (label in title and cell_len(title) <= room - others):
                views[chosen] = title, choice
                return name_views(key, views, chosen, active), True
        return fitting_views(key, views, chosen, active, room), False

    def page(self, width: int, height: int) -> list[Line]:
        pages = self.ui.pages
        if not pages:
            return []
        title = [
            *button([span("‹ " * (len(pages) - 1), TITLE)], Press("esc")),
            span(pages[-1].heading(width - 4), TITLE),
        ]
        body = _or_why_not(partial(pages[-1].draw, self._area(width, height, not self.ui.dialog, None)), width - 4)
        status = pages[-1].status(width - 4)
        return frame(body, title, [span(status, DIM)] if status else [], (width, height), True)

    def _area(self, width: int, height: int, active: bool, highlight: str | None) -> Area:
        return Area(
            width=max(4, width - 2),
            height=max(1, height - 2),
            active=active,
            highlight=highlight,
            later=self.session.drawing.get,
        )

    def dialog(self, width: int, room: int) -> list[Line]:
        dialog = self.ui.dialog
        if dialog is None:
            return []
        body = _or_why_not(partial(dialog.draw, width - 2, room - 2), width - 4)
        return _box(body, dialog.title, width, dialog.keys())

    def lesson(self, width: int) -> list[Line]:
        tour = self.ui.tour
        if tour is None:
            return []
        lesson = lessons.current(self.ui)
        body = [[span(" "), *line] for line in wrap(tour.text, width - 4)]
        total = len(lessons.lessons())
        title = tr("lesson {number} of {total} · {title}", number=self.ui.lesson + 1, total=total, title=lesson.title)
        keys = [(">", tr("next")), ("<", tr("back")), ("esc", tr("leave"))]
        if lesson.other_example:
            keys.append(("@", tr("on {example}", example=lesson.other_example)))
        return _box(body, title, width, keys)

    def said(self, width: int) -> list[Line]:
        notice = self.ui.notice
        if notice is None:
            return []
        style = ERROR if notice.is_error else TITLE
        return wrap_all(([span(line, style)] for line in notice.text.split("\n")), width - 2)

    def detail(self, width: int, height: int) -> list[Line]:
        session = self.session
        running = session.progress
        said = self.said(width)
        if session.failure:
            lines = wrap([span(session.failure, ERROR)], width - 2)
        elif running:
            lines = [_progress_bar(*running), *said]
        else:
            lines = said + self._arithmetic(width - 2, height)
        return [[span(" "), *line] for line in lines]

    def _arithmetic(self, width: int, height: int) -> list[Line]:
        item = self.ui.item
        if item is None or (self.session.stale and not self.ui.pages):
            return []
        steps = self.session.detail.get(item, item.detail)
        if steps is None or isinstance(steps, InputError):
            return wrap([span(steps or "…", DIM)], width)
        lines = wrap_all(steps[:1], width)
        lines += [fit([span(step, DIM)], width) for step in steps[1:] if step]
        return lines[:height]


def _or_why_not(draw: Callable[[], list[Line]], width: int) -> list[Line]:
    """Rows are read as they are drawn, and their index may have been overwritten."""
    try:
        return draw()
    except InputError as error:
        return [[span(" "), *line] for line in wrap([span(error, ERROR)], width)]


def _box(body: list[Line], title: str, width: int, keys: list[tuple[str, str]]) -> list[Line]:
    return frame(body, [span(title, TITLE)], hints(keys, width - 4), (width, len(body) + 2), True)


def _progress_bar(task: str, share: float) -> Line:
    return [span(f" {tr(task)} ", BUSY), span(f" {share:4.0%} ▕"), *fit(bar(share, 24), 24), span("▏")]
