"""The parts between the header and the footer, each drawn from the ui as lines of a given size."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.tui.actions import lessons
from wordkin.tui.app.edges import name_views
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.buttons import Press, button
from wordkin.tui.widgets.canvas import or_why_not
from wordkin.tui.widgets.pane import Area, Pane, frame
from wordkin.tui.widgets.style import (
    BUSY,
    DIM,
    ERROR,
    TITLE,
    Line,
    bar,
    fit,
    hints,
    span,
    wrap,
    wrap_all,
)

_STATUS_CELLS = 18


class Frame:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.session = ui.session
        self._drawn: tuple[object, list[Line]] = None, []  # the body as it was last drawn, and from what

    @property
    def first_row(self) -> int:
        """Where the pane starts within its frame. A view has a heading, and a page has that in the edge."""
        return 1 if self.ui.pages else 2

    def pane(self, width: int, height: int) -> list[Line]:
        ui, pane, room = self.ui, self.ui.pane, width - 4
        upper = name_views(TABS[ui.tab], ui.view())
        if pane is None:
            return frame([], upper, self._busy(), (width, height), True)
        heading = [[span(" "), *pane.heading(room)]]
        if ui.pages:
            upper, heading = (
                [*button([span("‹ " * (len(ui.pages) - 1), TITLE)], Press("esc")), span(pane.title, TITLE)],
                [],
            )
        *legend, lower = _legend(pane.marks(), room, _STATUS_CELLS)
        rows = max(1, height - 2 - len(heading) - len(legend))
        body = or_why_not(partial(self._body, pane, max(4, width - 2), rows), room)
        body = [*heading, *(body + [[]] * rows)[:rows], *([span(" "), *line] for line in legend)]
        status = pane.status(room)
        corner = self._busy() or ([span(status, DIM)] if status else [])
        return frame(body, upper, lower, (width, height), not ui.dialog, corner)

    def _busy(self) -> Line:
        view = self.session.view
        if self.ui.pages or self.session.failure:
            return []
        if self.session.stale:
            return [span(f" {tr('updating')} ", BUSY)]
        return [span(f" {tr('not yet exact')} ", BUSY)] if view and not view.exact else []

    def _body(self, pane: Pane, width: int, height: int) -> list[Line]:
        # A stale view is about to go, so it is drawn again only if the user has moved in it.
        active = not self.ui.dialog
        key = pane, pane.current(), width, height, active
        if self.ui.pages or not (self.session.stale and self._drawn[0] == key):
            self._drawn = key, pane.draw(Area(width, height, active, None, self.session.drawing.get))
        return self._drawn[1]

    def dialog(self, width: int, room: int) -> list[Line]:
        dialog = self.ui.dialog
        if dialog is None:
            return []
        body = or_why_not(partial(dialog.draw, width - 2, room - 2), width - 4)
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
            lines = said + self._arithmetic(width - 2, height - len(said))
        return [[span(" "), *line] for line in lines]

    def _arithmetic(self, width: int, height: int) -> list[Line]:
        item = self.ui.item
        if item is None or (self.session.stale and not self.ui.pages):
            return []
        steps = self.session.detail.get(item, item.detail)
        if steps is None or isinstance(steps, InputError):
            return wrap([span(steps or "…", DIM)], width)
        lines = wrap_all(steps[:1], width)
        if 0 < height < len(lines):
            lines[height - 1] = fit([*lines[height - 1], span(" …")], width)
        lines += [fit([span(step, DIM)], width) for step in steps[1:] if step]
        return lines[: max(0, height)]


def _legend(marks: Sequence[str], width: int, status: int) -> list[Line]:
    """The lines that explain a pane's marks. The last stands in the edge, and leaves room for the status."""
    lines, rest = [], list(marks)
    while cell_len("  ".join(rest)) > width - status:
        count = max(1, sum(cell_len("  ".join(rest[: i + 1])) <= width for i in range(len(rest))))
        lines.append("  ".join(rest[:count]))
        del rest[:count]
    return [[span(line, DIM)] if line else [] for line in (*lines, "  ".join(rest))]


def _box(body: list[Line], title: str, width: int, keys: list[tuple[str, str]]) -> list[Line]:
    return frame(body, [span(title, TITLE)], hints(keys, width - 4), (width, len(body) + 2), True)


def _progress_bar(task: str, share: float) -> Line:
    return [span(f" {tr(task)} ", BUSY), span(f" {share:4.0%} ▕"), *fit(bar(share, 24), 24), span("▏")]
