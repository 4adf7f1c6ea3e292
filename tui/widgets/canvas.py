"""The one Textual widget: lines that are sent to the terminal only when they have changed."""

from collections.abc import Callable
from itertools import takewhile

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from wordkin.corpus.base.errors import InputError
from wordkin.tui.common.plain import plain
from wordkin.tui.widgets.buttons import Choose, Press, button_at
from wordkin.tui.widgets.style import ERROR, PLAIN, Line, fit, span, wrap


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, name: str, draw: Callable[[int, int], list[Line]], ascii: bool) -> None:
        super().__init__(id=name)
        self._draw_lines = draw
        self._ascii = ascii
        self._lines: list[Line] = []
        self._strips: list[Strip] = []
        self._drawn_size = Size(0, 0)

    def redraw(self, covered: bool) -> None:
        """Under a dialog, lines are sent whole, since a part might end inside one of its wide characters."""
        if not self.display or not self.size or self.size != self._drawn_size:
            self._drawn_size = Size(0, 0)  # so it is drawn afresh when it is next rendered
            if self.display:
                self.refresh()
            return
        before = self._lines
        self._lines = self._draw()
        changed = []
        for y, (old, new) in enumerate(zip(before, self._lines, strict=True)):
            if old != new:
                strip = self._strip(new)
                unchanged = 0 if covered else _common_end(self._strips[y], strip)
                self._strips[y] = strip
                if unchanged < strip.cell_length:
                    changed.append(Region(0, y, strip.cell_length - unchanged, 1))
        if changed:
            self.refresh(*changed)

    def button_at(self, x: int, y: int) -> Press | Choose | None:
        return button_at(self._lines[y], x) if y < len(self._lines) else None

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border, padding or tint, and Textual's pass for those is a tenth of a paint."""
        # The Resize event comes a frame after the new layout, too late to avoid a torn screen.
        size = self.size
        if size != self._drawn_size:
            self._drawn_size = size
            self._lines = self._draw()
            self._strips = list(map(self._strip, self._lines))
        strips = [self._strips[y] if y < size.height else Strip.blank(size.width, PLAIN) for y in crop.line_range]
        for each in self.get_line_filters():
            background = self.background_colors[1]
            strips = [strip.apply_filter(each, background) for strip in strips]
        return [strip.crop(*crop.column_span) for strip in strips]

    def _draw(self) -> list[Line]:
        width, height = self._drawn_size
        lines = or_why_not(lambda: self._draw_lines(width, height), width) if width else []
        return (lines + [[]] * height)[:height]

    def _strip(self, line: Line) -> Strip:
        width = self._drawn_size.width
        texts: list[str] = []
        styles: list[Style | None] = []
        for drawn, style, _ in fit(line, width):
            text = plain(drawn) if self._ascii else drawn
            if styles and style is styles[-1]:
                texts[-1] += text
            elif text:
                texts.append(text)
                styles.append(style)
        return Strip([Segment(text, style or PLAIN) for text, style in zip(texts, styles, strict=True)], width)


def _common_end(old: Strip, new: Strip) -> int:
    """The cells at the end of a line that need not be sent again."""
    pairs = zip(reversed(list(old)), reversed(list(new)), strict=False)
    return sum(cell_len(kept.text) for kept, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def or_why_not(draw: Callable[[], list[Line]], width: int) -> list[Line]:
    """Rows are read as they are drawn, and their index may have been overwritten."""
    try:
        return draw()
    except InputError as error:
        return [[span(" "), *line] for line in wrap([span(error, ERROR)], width)]
