"""The three lines at the top: the corpus, the tabs, and the query with the dials."""

from dataclasses import asdict
from functools import lru_cache

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import language, ngettext, tr, worded
from wordkin.corpus.base.options import options_of
from wordkin.engine.pipeline.settings import PRESETS, Settings
from wordkin.tui.app.edges import show_dials
from wordkin.tui.app.keyboard import in_vs_code
from wordkin.tui.common.values import value_label
from wordkin.tui.state.ui import Ui
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.buttons import Choose, Press, button
from wordkin.tui.widgets.style import (
    BOLD,
    CHOSEN,
    DIM,
    TITLE,
    WORD,
    Line,
    fit,
    hints,
    span,
    spread,
    width_of,
)

QUERY_LINE = 2
_AROUND_BOX = 10  # cells
_LEAST_TRAIL = 5  # cells, below which it is left out


class Header:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.session = ui.session

    def draw(self, width: int, height: int) -> list[Line]:
        menu = [("^a", tr("menu"))] if in_vs_code() else [("^g", tr("tour")), ("^p", tr("menu"))]
        shown = [("^o", tr("open")), *(menu if width >= 80 else menu[-1:]), ("?", tr("help"))]
        keys = [span(" "), *hints(shown, width), span(" ")]
        return [spread(self._title(width - width_of(keys)), keys, width), self._tabs(width), self._controls(width)]

    def _title(self, width: int) -> Line:
        name = [span(" Wordkin ", TITLE)]
        if not self.session.is_open:
            return [*name, span(self.ui.opening_name, BOLD)]
        request = self.session.request
        settings = request.base.settings
        name.append(span(brief(worded(request.base.whole.name), max(20, width - 60)), BOLD))
        if settings.filters:
            name.append(span(f" › {brief(', '.join(settings.filters), max(20, width - 70))}", WORD))
        if request.draft.edited:
            mark = "*" if self.session.state.unsaved else ""
            name.append(span(f" {tr('edited')}{mark}", WORD))
        changes = _changes(request.base.settings, language())
        listed = f" + {', '.join(changes)}" if changes else ""
        counted = ngettext(", {count} change", ", {count} changes", len(changes)) if changes else ""
        sizes = self._sizes()
        # The fullest wording that fits.
        for shown, changed in (
            (sizes, listed),
            (sizes, counted),
            (sizes[:2], counted),
            (sizes[1:2], counted),
            ([], counted),
        ):
            line = [
                *name,
                span("".join(f" · {size}" for size in shown) + " · ", DIM),
                span(value_label(settings.preset)),
                span(changed, WORD),
            ]
            if width_of(line) <= width:
                break
        return line

    def _sizes(self) -> list[str]:
        view = self.session.view
        if view is None:
            return []
        corpus = view.request.bench.documents
        if corpus.size < 1_000_000:
            tokens = ngettext("{count:,} token", "{count:,} tokens", corpus.size)
        else:
            tokens = tr("{millions:,.1f}M tokens", millions=corpus.size / 1e6)
        documents = ngettext("{count:,} document", "{count:,} documents", len(corpus))
        return [documents, tokens, ngettext("{count:,} word", "{count:,} words", len(corpus.words))]

    def _controls(self, width: int) -> Line:
        ui = self.ui
        typing = not (ui.pages or ui.dialog)
        beside = width_of(self._dials(0, cut=False)) + _AROUND_BOX if self.session.is_open else 0
        box = min(max(12, width // 8, min(width_of([span(ui.editor.text)]) + 1, width - beside)), width // 2)
        edge = TITLE if typing else DIM
        line = [
            span(f" {tr('word')} ", DIM),
            span("▏", edge),
            *ui.editor.draw(box, typing, WORD),
            span("▕", edge),
        ]
        if not self.session.is_open:
            return line
        if remark := self._remark():
            line.append(span(f" {remark}", DIM))
        dials = self._dials(width - width_of(line) - 2)
        room = min(width // 3, width - width_of(line + dials) - 2)
        trail = self._trail(room) if room >= _LEAST_TRAIL else []
        return spread(line + trail, [*dials, span(" ")], width)

    def _remark(self) -> str:
        """The query in English, or that a view which does without it has not found it."""
        view = self.session.view
        if view is None or self.session.stale or view.refusal or view.offers:
            return ""
        request = view.request
        return tr("not found") if request.terms and not request.words else request.english(request.query)

    def _trail(self, width: int) -> Line:
        """The earlier queries, newest first, as many as fit."""
        line: Line = []
        for steps, stop in enumerate(reversed(self.ui.trail), 1):
            entry = [span(f" ‹ {stop.text[:width]}", DIM)]
            if line and width_of(line + entry) > width:
                break
            line += button(fit(entry, min(width, width_of(entry))), Choose("trail", steps))
        return line

    def _dials(self, width: int, cut: bool = True) -> Line:
        request = self.session.request
        window = [
            span(f" {tr('window')} ", DIM),
            *button([span("◀ ", TITLE)], Press("shift+←")),
            span(request.base.settings.window, BOLD),
            *button([span(" ▶", TITLE)], Press("shift+→")),
        ]
        window = window if self.ui.has_window else []
        try:
            dials = show_dials(self.ui.dials, request, width - width_of(window))
        except InputError:  # the view says why the index cannot be read
            dials = []
        if width_of(window + dials) > width:
            window = window[1:]
        return fit(window + dials, width) if cut and width_of(window + dials) > width else window + dials

    def _tabs(self, width: int) -> Line:
        padding = " " if width >= 70 else ""
        gap = span("" if 70 <= width < 80 else " ")
        line: Line = [span("") if padding else gap]
        for name, tab in TABS.items():
            key = f"{padding}{tab.key.upper()} "
            title = tr(tab.title) + padding
            label = [span(key + title, CHOSEN)] if name == self.ui.tab else [span(key, DIM), span(title)]
            line += [*button(label, Press(tab.key)), gap]
        return line


@lru_cache(8)
def _changes(settings: Settings, code: str) -> list[str]:
    """The settings that differ from the preset, apart from those that the header shows anyway.

    `code` keeps the languages apart in the cache.
    """
    now = asdict(settings)
    preset = asdict(Settings(**PRESETS[settings.preset]))
    stopped = now.pop("stop_words")
    changed = (
        name
        for name in now
        if now[name] != preset[name] and name not in ("preset", "group", "where", "drop_duplicates", "window")
    )
    labels = {name: option.label.replace(" ", "-") for name, option in options_of(Settings).items()}
    changes = [labels[name] + ("" if now[name] is True else f" {value_label(now[name])}") for name in changed]
    if stopped:
        changes.append(ngettext("{count:,} stop word", "{count:,} stop words", len(stopped)))
    return changes
