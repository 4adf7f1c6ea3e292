"""Breaking text into lines: at spaces and, as Chinese has none, between its characters."""

import io
import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.text import Text

_CONSOLE = Console(file=io.StringIO(), color_system=None)
_CHINESE = "[\u3001-\u303f\u3400-\u9fff\uff01-\uff60]"
# A shorter run between spaces is likely one word, and stays whole.
_PROSE = re.compile(f"(?:{_CHINESE}|[“”]){{5}}")
_OPENING = "“‘（《〈「『【(["
_CLOSING = "”’）》〉」』】，。、；：！？…)],.;:!?%"
_BREAK = re.compile(f"(?<=[^{re.escape(_OPENING)}])(?:(?<={_CHINESE})|(?={_CHINESE}))(?=[^\\s{re.escape(_CLOSING)}])")


def wrap_text(text: Text, width: int) -> list[Text]:
    if not _PROSE.search(text.plain):
        return list(text.wrap(_CONSOLE, width))
    lines = [line for part in text.split(allow_blank=True) for line in part.divide(_breaks(part.plain, width))]
    for line in lines:
        line.rstrip()
    return lines


def _breaks(text: str, width: int) -> Iterator[int]:
    offset = used = 0
    for piece in _pieces(text, width):
        if used and used + cell_len(piece.rstrip()) > width:
            yield offset
            used = 0
        offset += len(piece)
        used += cell_len(piece)


def _pieces(text: str, width: int) -> Iterator[str]:
    """What stays on one line, each with the spaces after it."""
    for run in re.findall(r"\s*\S+\s*", text):
        for piece in _BREAK.split(run) if _PROSE.search(run) else [run]:
            word = piece.rstrip()
            *full, last = chop_cells(word, width) or [""]
            yield from full
            yield last + piece[len(word) :]
