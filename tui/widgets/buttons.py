"""Text that takes a click. It carries its meaning with it, wherever in a line it ends up."""

from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len
from rich.segment import Segment


@dataclass(frozen=True)
class Press:
    """The click presses a key."""

    key: str  # as a hint spells it: ^o, F7, esc, ←, m


@dataclass(frozen=True)
class Choose:
    """The click sets a setting, or a choice of --view, or goes back along the trail."""

    name: str
    value: Any


class _Clickable(str):
    meaning: Press | Choose


def button(line: list[Segment], meaning: Press | Choose) -> list[Segment]:
    texts = [_Clickable(segment.text) for segment in line]
    for text in texts:
        text.meaning = meaning
    return [Segment(text, segment.style) for text, segment in zip(texts, line, strict=True)]


def button_at(line: list[Segment], x: int) -> Press | Choose | None:
    for text, _, _ in line:
        x -= cell_len(text)
        if x < 0:
            return text.meaning if isinstance(text, _Clickable) else None
    return None
