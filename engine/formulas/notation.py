"""How numbers are written in a worked formula."""

import re

from wordkin.corpus.base.errors import brief


def number(value: float) -> str:
    """Whole numbers in full, others to four decimals or, if small, four digits."""
    if abs(value - round(value)) < 1e-9 * abs(value) or not value:
        return str(round(value))
    return f"{value:.4f}".rstrip("0").rstrip(".") if abs(value) >= 0.1 else f"{value:.4g}"


def root(length: float) -> str:
    """√6 rather than 2.4495 where the square is a whole number."""
    square = length**2
    return f"√{round(square)}" if abs(square - round(square)) < 1e-9 * square and square < 1e9 else number(length)


def p_value(p: float) -> str:
    return f"{p:.3f}".removeprefix("0") if p < 1 else "1"


def unquoted(query: str) -> str:
    """A query for a title that adds its own marks."""
    phrase = re.fullmatch(r'["“]([^"“”]+)["”]', query.strip())
    return brief(phrase[1] if phrase else query, 60)
