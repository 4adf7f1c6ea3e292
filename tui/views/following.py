"""A pane that changes with what is highlighted beside it."""

from collections.abc import Callable
from functools import partial

from wordkin.corpus.base.errors import InputError
from wordkin.engine.figures.charts import Chart
from wordkin.tui.widgets.pane import Area, Item, Pane, Paragraphs
from wordkin.tui.widgets.style import Line


class Following(Pane):
    """Shows `make(subject())`. Until that is made in the background, the last one stays."""

    def __init__(self, subject: Callable[[], str], make: Callable[[str], Pane]) -> None:
        self._subject, self._make = subject, make
        self._made = subject(), make(subject())
        self._show()

    def _show(self) -> Pane:
        pane = self._made[1]
        self.title, self.result, self.asked = pane.title, pane.result, pane.asked
        return pane

    def _prepare(self, subject: str) -> bool:
        try:
            pane = self._make(subject)
        except InputError as error:
            pane = Paragraphs(subject, ["", str(error)])
        self._made = subject, pane
        return True

    def draw(self, area: Area) -> list[Line]:
        subject = self._subject()
        if subject != self._made[0]:
            area.later((self._made, subject), partial(self._prepare, subject))
        return self._show().draw(area)

    def chart(self) -> Chart | None:
        return self._show().chart()

    def heading(self, width: int) -> str:
        return self._show().heading(width)

    def status(self, width: int) -> str:
        return self._show().status(width)

    def key(self, key: str) -> bool:
        return self._show().key(key)

    def keys(self) -> list[tuple[str, str]]:
        return self._show().keys()

    def click(self, x: int, y: int) -> None:
        self._show().click(x, y)

    def current(self) -> Item | None:
        return self._show().current()

    def resume(self, old: Pane, same_query: bool) -> None:
        self._show().resume(old._show() if isinstance(old, Following) else old, same_query)
