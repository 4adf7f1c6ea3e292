"""Lines of styled text, measured in terminal cells.

All text enters through `span`, which makes it inert; nothing is ever parsed as markup. Colours are the
terminal's own, so they suit a light background and 16 colours, and no meaning rests on colour alone.
"""

import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import commonprefix

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from wordkin.corpus.base.escaping import inert
from wordkin.tui.common.wrapping import wrap_text
from wordkin.tui.widgets.buttons import Press, button

Line = list[Segment]

PLAIN = Style()
DIM = Style(dim=True)
BOLD = Style(bold=True)
ACCENT = Style(color="cyan")
TITLE = Style(color="cyan", bold=True)
CURSOR = Style(reverse=True, bold=True)
CHOSEN = Style(color="cyan", reverse=True, bold=True)
WORD = Style(color="magenta", bold=True)
CONTEXT = Style(color="green", bold=True)
WINDOW = Style(underline=True)
UP = Style(color="green")
DOWN = Style(color="red")
BUSY = Style(color="black", bgcolor="yellow")
ERROR = Style(color="red", bold=True)
# Each shade sets both colours, so it reads the same on any background.
SHADES = (
    Style(color="bright_white", bgcolor="color(24)"),
    Style(color="bright_white", bgcolor="color(31)"),
    Style(color="black", bgcolor="color(80)"),
    Style(color="black", bgcolor="color(222)"),
)

_CONSOLE = Console(file=io.StringIO(), color_system=None)
_cells_of = lru_cache(4096)(cell_len)


def span(text: object, style: Style = PLAIN) -> Segment:
    return Segment(inert(str(text)), style)


def width_of(line: Line) -> int:
    width = 0
    for text, _, _ in line:
        width += len(text) if text.isascii() else _cells_of(text)
    return width


def restyle(line: Line, style: Style) -> Line:
    return [Segment(text, (own or PLAIN) + style) for text, own, _ in line]


def fit(line: Line, width: int, right: bool = False) -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis. Text aligned right loses its start."""
    spare = width - width_of(line)
    if spare >= 0:
        padding = [Segment(" " * spare, PLAIN)] if spare else []
        return padding + line if right else line + padding
    if width <= 0:
        return []
    kept = []
    room = width - 1
    for text, style, _ in reversed(line) if right else line:
        size = cell_len(text)
        if size > room:
            text = set_cell_size(text[::-1], room)[::-1] if right else set_cell_size(text, room)
        kept.append(Segment(text, style))
        room -= size
        if room <= 0:
            break
    kept.append(Segment("…", DIM))
    return kept[::-1] if right else kept


def cut_names(names: Sequence[str], width: int) -> list[str]:
    """Names in at most `width` cells, cut where they are alike: che…ball and che…brown, not chesterto… twice."""
    names = [inert(name) for name in names]
    if all(cell_len(name) <= width for name in names):
        return names
    stems = [re.sub(r"(?<=\w)\.[a-z]{2,4}$", "", name) for name in names]
    if len(set(stems)) == len(set(names)):
        names = stems
    return [_cut_name(name, names, width) for name in names]


def _cut_name(name: str, names: Sequence[str], width: int) -> str:
    def cut(text: str, room: int) -> str:
        return text if cell_len(text) <= room else set_cell_size(text, max(0, room - 1)).rstrip() + "…"

    alike = max((commonprefix([name, other]) for other in names if other != name), key=len, default="")  # noqa: RUF071
    if cell_len(name) <= width or cell_len(alike) + 3 < width or width < 5:
        return cut(name, width)
    # The part that differs is shown from the start of its word, if that is near.
    rest = name[len(re.sub(r"(?<=[\W_])[^\W_]{1,2}$", "", alike)) :]
    rest = cut(rest, width - min(4, width // 3))
    return cut(name, width - cell_len(rest)) + rest


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left gives way."""
    right = fit(right, min(width_of(right), width))
    return fit(left, width - width_of(right)) + right


def wrap(line: Line | str, width: int) -> list[Line]:
    segments = [span(line)] if isinstance(line, str) else line
    if width_of(segments) <= width:
        return [segments]
    text = Text.assemble(*((segment.text, segment.style or PLAIN) for segment in segments))
    return [list(part.render(_CONSOLE)) for part in wrap_text(text, max(2, width))]


def wrap_all(lines: Iterable[Line | str], width: int) -> list[Line]:
    return [part for line in lines for part in wrap(line, width)]


def bar(share: float, width: int, style: Style = ACCENT) -> Line:
    full, half = divmod(round(min(1.0, max(0.0, share)) * width * 2), 2)
    return [span("━" * full + "╸" * half, style)]


def hints(pairs: Iterable[tuple[str, str]], width: int) -> Line:
    """Keys with what they do: as many as fit. A click on one presses it."""
    return list(_hints(tuple(pairs), width))


@lru_cache(64)
def _hints(pairs: tuple[tuple[str, str], ...], width: int) -> Line:
    line: Line = []
    for key, label in pairs:
        more = [span("  ")] if line else []
        keys = re.findall(r"[←↑↓→]|[^ ←↑↓→]+[←↑↓→]? ?", key)
        for each in keys:
            more += button([span(each, TITLE)], Press(each.strip()))
        more += button([span(f" {label}")], Press(keys[-1]))
        if width_of(line + more) <= width:
            line += more
    return line


def score(value: float) -> str:
    """Four decimals without the leading zero, or as many as a small value needs for two digits."""
    decimals = next((n for n in range(4, 10) if abs(value) >= 10 ** (1 - n)), 4)
    text = f"{value:z.{decimals}f}"
    return text.replace("0.", ".", 1) if text.lstrip("-").startswith("0.") else text


def percent(share: float) -> str:
    """With enough digits that nearly none and nearly all are not shown as 0% and 100%."""
    edge = min(share, 1 - share)
    digits = next((n for n in range(1, 7) if edge * 100 >= 10 ** (1 - n)), 7)
    return f"{share:.{digits if edge > 0 else 0}%}"
