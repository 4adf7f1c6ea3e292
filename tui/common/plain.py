"""The screen under --ascii. Drawing and notation are replaced, cell for cell; words stay as they were written."""

import re

_DRAWING = {
    "╭╮╰╯└┤┬┼▒▃": "+",
    "─╸╌": "-",
    "“”": '"',
    "│▏▕": "|",
    "█▇▆■": "#",
    "━▓▅▄": "=",
    "░▂▁": ":",
    "▶": ">",
    "◀": "<",
    "▲": "^",
    "▼": "v",
    "●": "o",
    "◐": "c",
    "○": ".",
    "◇": "*",
    "◆": "@",
    "\ufffd": "?",
}
_SIGNS = {"−–": "-", "±": "+", "·": ".", "→›": ">", "←‹≤": "<", "↑": "^", "↓√": "v", "•∘": "o", "≈…": "~", "×": "x"}
_LETTERS = {"²₂": "2", "₁": "1", "₀": "0", "ᵖ": "p", "Σ": "S", "°": "o"}

_BRAILLE = dict.fromkeys(range(0x2800, 0x2900), ".")
_PLAIN = {ord(each): plain for fancy, plain in (_DRAWING | _SIGNS | _LETTERS).items() for each in fancy} | _BRAILLE

_SQUARED_NUMBER = re.compile(r"(?<=\.\d{4})²")  # a 2 would pass for one more digit
_SIGN = f"[{''.join(_SIGNS)}]"
_REPLACED = re.compile(
    "|".join(
        [
            # Letters and raised or lowered digits, only where the formulas have them.
            r"\blog₂|\blog₁₀|\bU·Sᵖ|(?:\bG|\bs|\bPPMI|\))²|(?:[=;] |/)Σ(?= )|\.\d°(?!\w)",
            rf"(?<!\w){_SIGN}|{_SIGN}(?![^\W\d])",  # signs, unless inside a word such as col·lecció
            f"[{''.join(_DRAWING)}\u2800-\u28ff]+",
        ]
    )
)


def plain(text: str) -> str:
    if text.isascii():
        return text
    return _REPLACED.sub(lambda found: found[0].translate(_PLAIN), _SQUARED_NUMBER.sub("^", text))
