"""The installed fonts that between them have every character of a figure."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from matplotlib import font_manager

_BUNDLED = "DejaVu Sans"
# Japanese and Korean fonts have most Chinese characters too, but in other shapes.
_CHINESE = ("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei", "SimHei")
_PLACEHOLDERS = "lastresort"  # such a font has a box for every character


@dataclass(frozen=True)
class Fonts:
    families: list[str]
    missing: str  # the characters that none of them has
    truetype: bool  # whether all of them can be embedded in a PDF as TrueType


def fonts_for(text: str) -> Fonts:
    missing = {character for character in text if character.isprintable()} | {"a"}
    families = []
    truetype = True
    for family in _families():
        try:
            path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
            font = font_manager.get_font(path)
        except (OSError, RuntimeError, ValueError):  # removed since it was listed, or not an outline font
            continue
        found = {character for character in missing if font.get_char_index(ord(character))}
        if found:
            families.append(family)
            missing -= found
            with Path(path).open("rb") as file:
                truetype &= file.read(4) == b"\0\1\0\0"
        if not missing:
            break
    return Fonts(families, "".join(sorted(missing)), truetype)


def _families() -> Iterator[str]:
    yield _BUNDLED
    manager = font_manager.fontManager
    listed = {font.fname for font in manager.ttflist}
    # matplotlib lists the fonts only once, and would never see one that was installed on our advice.
    for path in set(font_manager.findSystemFonts()) - listed:
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    names = {font.name for font in manager.ttflist if _PLACEHOLDERS not in font.name.lower().replace(" ", "")}
    yield from (name for name in _CHINESE if name in names)
    yield from sorted(names, key=lambda name: ("Sans" not in name, name))
