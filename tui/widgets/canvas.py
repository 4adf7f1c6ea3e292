"""The one Textual widget: lines that are sent to the terminal only when they have changed."""

from collections.abc import Callable

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from wordkin.tui.widgets.plain import plain
from wordkin.tui.widgets.style import PLAIN, Line, fit


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, name: str, draw: Callable[[int, int], list[Line]], ascii: bool) -> None:
        super().__init__(id=name)
        self._draw_lines = draw
        self._ascii = ascii
        self._lines: list[Line] = []
        self._strips: list[Strip] = []
        self._drawn_size = Size(0, 0)

    def redraw(self) -> None:
        if not self.display or not self.size or self.size != self._drawn_size:
            self._drawn_size = Size(0, 0)  # so it is drawn afresh when it is next rendered
            if self.display:
                self.refresh()
            return
        before = self._lines
        self._lines = self._draw()
        for y, (old, new) in enumerate(zip(before, self._lines, strict=True)):
            if old != new:
                self._strips[y] = self._strip(new)
                self.refresh(Region(0, y, self._drawn_size.width, 1))

    def render_line(self, y: int) -> Strip:
        # The Resize event comes a frame after the new layout, too late to avoid a torn screen.
        size = self.size
        if size != self._drawn_size:
            self._drawn_size = size
            self._lines = self._draw()
            self._strips = list(map(self._strip, self._lines))
        return self._strips[y] if y < len(self._strips) else Strip.blank(size.width, PLAIN)

    def _draw(self) -> list[Line]:
        width, height = self._drawn_size
        lines = self._draw_lines(width, height) if width else []
        return (lines + [[]] * height)[:height]

    def _strip(self, line: Line) -> Strip:
        width = self._drawn_size.width
        segments = (
            Segment(plain(text) if self._ascii else text, style or PLAIN) for text, style, _ in fit(line, width)
        )
        return Strip(segments, width).simplify()
