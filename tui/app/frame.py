"""The parts between the header and the footer, each drawn from the ui as lines of a given size."""

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.tui.actions import lessons, registry
from wordkin.tui.panels.request import Side
from wordkin.tui.state.ui import Ui
from wordkin.tui.widgets.pane import Area, frame
from wordkin.tui.widgets.style import BUSY, DIM, ERROR, TITLE, Line, bar, fit, span, wrap, wrap_all


class Frame:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.session = ui.session

    def panel(self, side: Side, width: int, height: int) -> list[Line]:
        ui = self.ui
        session = self.session
        view = session.view
        panel = ui.panel(side)
        following = ui.panel(side, 1)
        active = ui.in_main == (side == "main") and not ui.dialog
        keys = [(registry.key_name(dial.key), tr(dial.label)) for dial in panel.dials]
        if following is not panel:
            keys.append(("^n" if side == "main" else "^l", tr(following.label)))
        if view is None:
            return frame([], tr(panel.label), (width, height), active, keys, stale=not session.failure)
        chosen = view.side.current()
        pane = view.main if side == "main" else view.side
        body = pane.draw(self._area(width, height, active, chosen.word if chosen else None))
        return frame(body, pane.heading(width - 4), (width, height), active, keys, session.stale)

    def page(self, width: int, height: int) -> list[Line]:
        pages = self.ui.pages
        if not pages:
            return []
        title = "‹ " * (len(pages) - 1) + pages[-1].heading(width - 4)
        return frame(pages[-1].draw(self._area(width, height, not self.ui.dialog, None)), title, (width, height), True)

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
        body = dialog.draw(width - 2, room - 2)
        return frame(body, dialog.title, (width, len(body) + 2), True, [("enter", tr("accept")), ("esc", tr("cancel"))])

    def lesson(self, width: int) -> list[Line]:
        tour = self.ui.tour
        if tour is None:
            return []
        number = self.ui.lesson
        steps = lessons.lessons()
        body = [[span(" "), *line] for line in wrap(tour.text, width - 4)]
        title = tr(
            "lesson {number} of {total} · {title}", number=number + 1, total=len(steps), title=tr(steps[number].title)
        )
        return frame(
            body, title, (width, len(body) + 2), True, [(">", tr("next")), ("<", tr("back")), ("esc", tr("leave"))]
        )

    def detail(self, width: int, height: int) -> list[Line]:
        session = self.session
        notice = self.ui.notice
        running = session.progress
        said = wrap([span(notice.text, ERROR if notice.is_error else TITLE)], width - 2) if notice else []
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


def _progress_bar(task: str, share: float) -> Line:
    return [span(f" {tr(task)} ", BUSY), span(f" {share:4.0%} ▕"), *fit(bar(share, 24), 24), span("▏")]
