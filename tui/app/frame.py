"""The parts of the screen, each drawn from the ui as lines of a given size."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from wordkin.corpus.base.errors import InputError, brief, plural
from wordkin.engine import Workbench
from wordkin.engine.pipeline.settings import PRESETS, Settings
from wordkin.tui.actions import lessons, registry
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Area, Pane, frame
from wordkin.tui.widgets.style import (
    BOLD,
    BUSY,
    CHOSEN,
    DIM,
    ERROR,
    PLAIN,
    TITLE,
    WORD,
    Line,
    bar,
    fit,
    hints,
    score,
    span,
    spread,
    width_of,
    wrap,
    wrap_all,
)


class Frame:
    def __init__(self, ui: Ui) -> None:
        self.ui, self.session = ui, ui.session
        self.targets: list[tuple[int, range, Callable[[Ui], None]]] = []  # what a click in the header does

    def header(self, width: int, height: int) -> list[Line]:
        self.targets = []
        return [self._title(width), self._controls(width), self._tabs(width)]

    def _title(self, width: int) -> Line:
        session, name = self.session, [span(" Wordkin  ", TITLE)]
        if not session.is_open:
            return [*name, span(self.ui.opening_name, BOLD)]
        request, settings = session.request, session.request.base.settings
        name.append(span(brief(request.base.whole.name, max(20, width - 80)), BOLD))
        name += [span(f" › {brief(settings.group, 20)}", WORD)] if settings.group else []
        name += [span(" edited" + "*" * session.state.unsaved, WORD)] if request.draft.edited else []
        sizes, changes = f" · {session.view.sizes}" if session.view else "", _changes(request.base)
        listed, counted = (f"+ {', '.join(changes)} ", f"+{len(changes)} ") if changes else ("", "")
        short = sizes.replace("documents", "docs")
        # The fullest wording that fits.
        for size, label, changed in (
            (sizes, "preset ", listed),
            (sizes, "preset ", counted),
            (short, "", counted),
            (short.rpartition(" · ")[0], "", counted),
        ):
            left, right = (
                [*name, span(size, DIM)],
                [span(f" {label}", DIM), span(f"{settings.preset} "), span(changed, WORD)],
            )
            if width_of(left + right) <= width:
                break
        return spread(left, right, width)

    def _controls(self, width: int) -> Line:
        ui, session = self.ui, self.session
        typing = not (ui.in_main or ui.pages or ui.dialog)
        box = min(max(12, width // 8, width_of([span(ui.editor.text)]) + 1), width // 2)
        edge = TITLE if typing else DIM
        line = [
            span(" word ", DIM),
            span("▏", edge),
            *ui.editor.draw(box, typing, WORD),
            span("▕", edge),
            span(" window ", DIM),
        ]
        if not session.is_open:
            return line
        base = session.request.base
        window = str(base.settings.window) if base.whole.table is None else "–"
        for text, style, step in (("◀ ", TITLE, -1), (window, BOLD, 0), (" ▶", TITLE, 1)):
            self._add(line, 1, [span(text, style)], partial(registry.step_window, step))
        if (view := session.view) is None or view.nearest is None:
            return [*line, span("  ≈ …", DIM)]
        line.append(span("  ≈" if view.nearest else "", DIM))
        for word, value in view.nearest:
            entry = [span(f" {brief(word, 16)}", DIM if session.stale else PLAIN), span(f" {score(value)} ", DIM)]
            if width_of(line + entry) > width:
                break
            self._add(line, 1, entry, partial(Ui.ask, query=word))
        return line

    def _tabs(self, width: int) -> Line:
        line: Line = [span(" " * (not 70 <= width < 100))]
        for name, tab in TABS.items():
            key, gap = tab.key.upper(), " " * (width >= 70)
            label = (
                [span(f"{gap}{key} {tab.title}{gap}", CHOSEN)]
                if name == self.ui.tab
                else [span(f"{gap}{key} ", DIM), span(tab.title + gap)]
            )
            self._add(line, 2, label, partial(registry.show_tab, name))
            line.append(span(" " * (not 70 <= width < 100)))
        more = [("^p", "menu"), ("^g", "tour"), ("^o", "open")]
        return spread(line, [*hints(more, width - width_of(line) - 2), span(" ")], width)

    def _add(self, line: Line, y: int, part: Line, action: Callable[[Ui], None]) -> None:
        self.targets.append((y, range(width_of(line), width_of(line + part)), action))
        line += part

    def panel(self, side: str, width: int, height: int) -> list[Line]:
        ui, session, tab = self.ui, self.session, TABS[self.ui.tab]
        view, choices = session.view, session.request.choices if session.is_open else {}
        active = ui.in_main == (side == "main") and not ui.dialog
        keys = [(registry.key_name(dial.key), dial.label) for dial in tab.panel(side, choices).dials]
        if (following := tab.panel(side, choices, 1)) is not tab.panel(side, choices):
            keys.append(("^n" if side == "main" else "^l", following.name))
        if view is None:
            return frame([], tab.panel(side, choices).name, (width, height), active, keys, stale=not session.failure)
        chosen = view.side.current()
        pane = view.main if side == "main" else view.side
        body = pane.draw(self._area(width, height, active, chosen.word if chosen else None))
        return frame(body, pane.heading(width - 4), (width, height), active, keys, session.stale)

    def page(self, width: int, height: int) -> list[Line]:
        if not (pages := self.ui.pages):
            return []
        title = "‹ " * (len(pages) - 1) + pages[-1].heading(width - 4)
        return frame(pages[-1].draw(self._area(width, height, not self.ui.dialog, None)), title, (width, height), True)

    def _area(self, width: int, height: int, active: bool, highlight: str | None) -> Area:
        return Area(max(4, width - 2), max(1, height - 2), active, highlight, self.session.drawing.get)

    def dialog(self, width: int, room: int) -> list[Line]:
        if (dialog := self.ui.dialog) is None:
            return []
        body = dialog.draw(width - 2, room - 2)
        return frame(body, dialog.title, (width, len(body) + 2), True, [("enter", "accept"), ("esc", "cancel")])

    def lesson(self, width: int) -> list[Line]:
        if (tour := self.ui.tour) is None:
            return []
        number, steps = self.ui.lesson, lessons.lessons()
        body = [[span(" "), *line] for line in wrap(tour.text, width - 4)]
        title = f"lesson {number + 1} of {len(steps)} · {steps[number].title}"
        return frame(body, title, (width, len(body) + 2), True, [(">", "next"), ("<", "back"), ("esc", "leave")])

    def detail(self, width: int, height: int) -> list[Line]:
        notice = self.ui.notice
        lines = wrap([span(notice[0], ERROR if notice[1] else TITLE)], width - 2) if notice else []
        lines = self._status(width - 2) or lines + self._arithmetic(width - 2, height)
        return [[span(" "), *line] for line in lines]

    def _status(self, width: int) -> list[Line]:
        session = self.session
        if problem := session.failure:
            return wrap([span(problem, ERROR)], width)
        for worker in ("open", "page", "view"):
            if running := session.workers[worker].progress:
                task, share = running
                return [[span(f" {task} ", BUSY), span(f" {share:4.0%} ▕"), *fit(bar(share, 24), 24), span("▏")]]
        return []

    def _arithmetic(self, width: int, height: int) -> list[Line]:
        if (item := self.ui.item) is None or (self.session.stale and not self.ui.pages):
            return []
        steps = self.session.detail.get(item, item.detail)
        if steps is None or isinstance(steps, InputError):
            return wrap([span(steps or "…", DIM)], width)
        lines = wrap_all(steps[:1], width)
        lines += [fit([span(step, DIM)], width) for step in steps[1:] if step]
        return lines[:height]

    def footer(self, width: int, height: int) -> list[Line]:
        ui, pane, item = self.ui, self.ui.pane, self.ui.item
        deeper = [("^e", "evidence")] if item and item.evidence else []
        if ui.dialog:
            keys = []
        elif ui.pages:
            keys = [*ui.pages[-1].keys(), *[("enter", "deeper")] * bool(deeper), ("esc", "back")]
            keys += [("^x", "stop word")] * bool(item and item.word) + [("^d", "save"), ("^y", "copy")] * bool(
                ui.pages[-1].result
            )
        elif ui.in_main and pane:
            keys = [("esc", "back"), *self._pane_keys(pane), *deeper]
        else:
            main = TABS[ui.tab].panel("main", self.session.request.choices if self.session.is_open else {})
            text = not self.session.is_open or self.session.request.base.whole.table is None
            follow = "follow" if not item or item.word else "similar" if item.doc else "open"
            keys = [
                *[("←→", "window")] * text,
                ("↑↓", "choose"),
                ("enter", follow),
                ("tab", "edit" if main.name == "documents" and text else main.name),
                *deeper,
            ]
            keys += [("^x", "stop word"), ("^k", "compare"), ("^d", "save"), ("^y", "copy")]
        always = hints([("?", "help"), ("^q", "quit")], width)
        return [spread([span(" "), *hints(keys, width - width_of(always) - 3)], [*always, span(" ")], width)]

    def _pane_keys(self, pane: Pane) -> list[tuple[str, str]]:
        scope = registry.scope_of(self.ui)
        if isinstance(pane, MatrixPane) and pane.map:
            return pane.keys()
        letters = [(each.key, each.hint) for each in registry.ACTIONS if each.hint and each.scope == scope]
        return letters or pane.keys()


def _changes(bench: Workbench) -> list[str]:
    """The settings that differ from the preset, apart from those that the header shows anyway."""
    now, preset = asdict(bench.settings), asdict(Settings(**PRESETS[bench.settings.preset]))
    stopped = now.pop("stop_words")
    changed = (name for name in now if now[name] != preset[name] and name not in ("preset", "group", "window"))
    return [f"{name.replace('_', '-')} {now[name]}" for name in changed] + [plural(len(stopped), "stop word")] * bool(
        stopped
    )
