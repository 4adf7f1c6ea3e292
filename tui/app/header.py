"""The three lines at the top: the corpus, the query with its window, and the tabs."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.engine import Workbench
from wordkin.engine.pipeline.settings import PRESETS, Settings
from wordkin.tui.actions import registry
from wordkin.tui.app.keyboard import in_vs_code
from wordkin.tui.app.mouse import Button
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.style import BOLD, CHOSEN, DIM, PLAIN, TITLE, WORD, Line, hints, score, span, spread, width_of

_CONTROLS, _TABS = 1, 2  # their lines


class Header:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.session = ui.session
        self.buttons: list[Button] = []

    def draw(self, width: int, height: int) -> list[Line]:
        self.buttons = []
        return [self._title(width), self._controls(width), self._tabs(width)]

    def _title(self, width: int) -> Line:
        name = [span(" Wordkin  ", TITLE)]
        if not self.session.is_open:
            return [*name, span(self.ui.opening_name, BOLD)]
        request = self.session.request
        settings = request.base.settings
        name.append(span(brief(request.base.whole.name, max(20, width - 80)), BOLD))
        if settings.group:
            name.append(span(f" › {brief(', '.join(settings.groups), 20)}", WORD))
        if request.draft.edited:
            mark = "*" if self.session.state.unsaved else ""
            name.append(span(f" {tr('edited')}{mark}", WORD))
        changes = _changes(request.base)
        listed = f"+ {', '.join(changes)} " if changes else ""
        counted = f"+{len(changes)} " if changes else ""
        full, short = self._sizes()
        preset = f" {tr('preset')} "
        # The fullest wording that fits.
        for sizes, label, changed in (
            (full, preset, listed),
            (full, preset, counted),
            (short, " ", counted),
            (short[:-1], " ", counted),
        ):
            left = [*name, span("".join(f" · {size}" for size in sizes), DIM)]
            right = [span(label, DIM), span(f"{settings.preset} "), span(changed, WORD)]
            if width_of(left + right) <= width:
                break
        return spread(left, right, width)

    def _sizes(self) -> tuple[list[str], list[str]]:
        """In full, and in short."""
        view = self.session.view
        if view is None:
            return [], []
        corpus = view.request.bench.corpus
        documents = ngettext("{count:,} document", "{count:,} documents", len(corpus))
        docs = ngettext("{count:,} document", "{count:,} docs", len(corpus))
        tokens = ngettext("{count:,} token", "{count:,} tokens", corpus.size)
        words = ngettext("{count:,} word", "{count:,} words", len(corpus.words))
        return [documents, tokens, words], [docs, tokens, words]

    def _controls(self, width: int) -> Line:
        ui = self.ui
        typing = not (ui.in_main or ui.pages or ui.dialog)
        box = min(max(12, width // 8, width_of([span(ui.editor.text)]) + 1), width // 2)
        edge = TITLE if typing else DIM
        line = [
            span(f" {tr('word')} ", DIM),
            span("▏", edge),
            *ui.editor.draw(box, typing, WORD),
            span("▕", edge),
            span(f" {tr('window')} ", DIM),
        ]
        if self.session.is_open:
            window = self.session.request.base.settings.window if registry.WIDER.applies(ui) else "–"
            self._add(line, _CONTROLS, [span("◀ ", TITLE)], registry.NARROWER.perform)
            line.append(span(window, BOLD))
            self._add(line, _CONTROLS, [span(" ▶", TITLE)], registry.WIDER.perform)
            self._add_nearest(line, width)
        # A click anywhere on this line also takes the focus out of the main pane.
        self.buttons.insert(0, Button(_CONTROLS, range(width), partial(Ui.focus, side="list")))
        return line

    def _add_nearest(self, line: Line, width: int) -> None:
        view = self.session.view
        if view is None or view.nearest is None:
            line.append(span("  ≈ …", DIM))
            return
        line.append(span("  ≈" if view.nearest else "", DIM))
        style = DIM if self.session.stale else PLAIN
        for word, value in view.nearest:
            entry = [span(f" {brief(word, 16)}", style), span(f" {score(value)} ", DIM)]
            if width_of(line + entry) > width:
                break
            self._add(line, _CONTROLS, entry, partial(Ui.follow_word, query=word))

    def _tabs(self, width: int) -> Line:
        padding = " " if width >= 70 else ""
        gap = span("" if 70 <= width < 100 else " ")
        line: Line = [gap]
        for name, tab in TABS.items():
            key = f"{padding}{tab.key.upper()} "
            title = tr(tab.title) + padding
            label = [span(key + title, CHOSEN)] if name == self.ui.tab else [span(key, DIM), span(title)]
            self._add(line, _TABS, label, partial(Ui.show_tab, name=name))
            line.append(gap)
        menu = [("^a", tr("menu"))] if in_vs_code() else [("^p", tr("menu")), ("^g", tr("tour"))]
        more = [*menu, ("^o", tr("open"))]
        return spread(line, [*hints(more, width - width_of(line) - 2), span(" ")], width)

    def _add(self, line: Line, y: int, part: Line, run: Callable[[Ui], None]) -> None:
        self.buttons.append(Button(y, range(width_of(line), width_of(line + part)), run))
        line += part


def _changes(bench: Workbench) -> list[str]:
    """The settings that differ from the preset, apart from those that the header shows anyway."""
    now = asdict(bench.settings)
    preset = asdict(Settings(**PRESETS[bench.settings.preset]))
    stopped = now.pop("stop_words")
    changed = (name for name in now if now[name] != preset[name] and name not in ("preset", "group", "window"))
    changes = [f"{name.replace('_', '-')} {now[name]}" for name in changed]
    if stopped:
        changes.append(ngettext("{count:,} stop word", "{count:,} stop words", len(stopped)))
    return changes
