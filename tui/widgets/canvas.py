"""The one Textual widget: lines that are sent to the terminal only when they have changed."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from wordkin.tui.style import ASCII, PLAIN, Line, fit


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(
        self, name: str, draw: Callable[[int, int], list[Line]], click: Callable[[int, int], None], ascii: bool
    ) -> None:
        super().__init__(id=name)
        self._draw_lines, self._clicked, self._ascii = draw, click, ascii
        self._lines: list[Line] = []
        self._strips: list[Strip] = []
        self._drawn_width = 0

    def redraw(self) -> None:
        width, height = self.size
        if not self.display or not width:
            return
        lines = (self._draw_lines(width, height) + [[]] * height)[:height]
        if (width, height) != (self._drawn_width, len(self._lines)):
            self._strips = [self._strip(line, width) for line in lines]
            self.refresh()
        else:
            for y, (old, new) in enumerate(zip(self._lines, lines, strict=True)):
                if old != new:
                    self._strips[y] = self._strip(new, width)
                    self.refresh(Region(0, y, width, 1))
        self._lines, self._drawn_width = lines, width

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, PLAIN)

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._clicked(event.x, event.y)

    def _strip(self, line: Line, width: int) -> Strip:
        segments = (
            Segment(text.translate(ASCII) if self._ascii else text, style or PLAIN)
            for text, style, _ in fit(line, width)
        )
        return Strip(segments, width).simplify()
