"""How a tab declares its views, and a view its dials."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.options import options_of
from wordkin.engine.pipeline.settings import Settings
from wordkin.engine.tables.analysis import Analysis
from wordkin.engine.tables.arguments import arguments_of
from wordkin.tui.common.values import value_label
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.pane import Pane


@dataclass(frozen=True)
class Dial:
    """A key that steps a setting, or a choice of the view, through its values."""

    key: str
    label: str
    name: str  # of the setting, or of the choice in --view
    values: Sequence[Any] | Callable[[Request], Sequence[Any]] = ()  # by default, the setting's choices
    step: int = 1
    default: str | Callable[[Request], str] | None = None  # by default, the setting or the first value
    names: Mapping[Any, str] = field(default_factory=dict)  # labels for its values, which need no other label
    when: Callable[[Request], bool] = lambda request: True  # it affects the view
    lists: Literal["", "groups", "fields"] = ""  # its key opens a list of these, and does not step
    says: Callable[[Request], str] | None = None  # what it shows, if not its value

    @property
    def is_setting(self) -> bool:
        return self.name in options_of(Settings)

    def options(self, request: Request) -> Sequence[Any]:
        if callable(self.values):
            return self.values(request)
        return self.values or options_of(Settings)[self.name].choices

    def value(self, request: Request) -> Any:
        """Where the dial stands."""
        if self.is_setting and self.default is None:
            return getattr(request.base.settings, self.name)
        if self.name in request.choices:
            return request.choices[self.name]
        if callable(self.default):
            return self.default(request)
        return self.default or self.options(request)[0]

    def shown(self, request: Request) -> str:
        if self.says:
            return self.says(request)
        value = self.value(request)
        return tr(self.names[value]) if value in self.names else value_label(value)

    def next_value(self, request: Request) -> Any:
        """Where one press takes it. A setting's numbers stop at the end, and all else goes round."""
        values = list(self.options(request))
        now = self.value(request)
        if isinstance(now, int) and self.is_setting:
            beyond = (value for value in values[:: self.step] if (value - now) * self.step > 0)
            return next(beyond, now)
        if now not in values:
            return values[0] if values else now
        return values[(values.index(now) + 1) % len(values)]


def has_query(request: Request) -> bool:
    return bool(request.query.strip())


def has_text(request: Request) -> bool:
    return request.base.source.table is None


WINDOW = Dial("", N_("window"), "window", when=has_text)  # the arrow keys turn it


@dataclass(frozen=True)
class View:
    name: str  # its id in --view
    label: str
    compute: Callable[[Request], Pane]
    question: str  # that it answers, for the menu
    words: str  # by which else the menu finds it
    help: str
    dials: tuple[Dial, ...] = ()
    needs_text: bool = False  # it has nothing to show for a table of counts
    is_asked: Callable[[Request], bool] = has_query  # until it is, the frequent words are offered

    def active_dials(self, request: Request) -> list[Dial]:
        return [dial for dial in self.dials if dial.when(request)]


def always(request: Request) -> bool:
    return True


@dataclass(frozen=True)
class Tab:
    name: str  # its id in --tab
    title: str
    key: str
    views: tuple[View, ...]
    settings: tuple[str, ...] = ()  # those that the menu shows unfolded

    def view(self, choices: Mapping[str, Any], step: int = 0) -> View:
        """The chosen view, or the one `step` after it."""
        names = [view.name for view in self.views]
        return self.views[(names.index(choices.get(f"{self.name}.main", names[0])) + step) % len(names)]


def dial_of(kind: type[Analysis[Any]], name: str, key: str) -> Dial:
    """The dial of an argument of an analysis."""
    argument = arguments_of(kind)[name]
    usual = argument.usual
    values: Sequence[Any] = tuple(argument.choices)
    if argument.limits:
        values = range(int(argument.limits[0]), int(argument.limits[1]) + 1)
    default = (lambda request: usual(request.base)) if usual else argument.default
    return Dial(key, argument.label, argument.dial or argument.name, values, default=default, names=argument.choices)
