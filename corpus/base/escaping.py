"""Users' text stays text: never a terminal escape, a spreadsheet formula or markup."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")
# C0, DEL and C1, the overrides of text direction, and the surrogates of undecodable file names.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """One line that a terminal can only print."""
    return text if text.isprintable() else CONTROLS.sub("\ufffd", _BREAKS.sub(" ", text))


def spreadsheet_cell(value: object) -> object:
    """An apostrophe in front keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = inert(value)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def spreadsheet_lines(rows: Iterable[Sequence[object]], separator: str = ",") -> Iterator[str]:
    """A row with a semicolon is quoted, for the spreadsheets that split cells there."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator)
    quoting = csv.writer(buffer, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        cells = [spreadsheet_cell(value) for value in row]
        risky = any(isinstance(cell, str) and ";" in cell for cell in cells)
        (quoting if risky else writer).writerow(cells)
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def in_markdown(text: str) -> str:
    """Also where a viewer would make a link, an emoji or mathematics of it."""
    return re.sub(r"[\\`*_\[\]<>|&~$@^]|:(?=\S)|(?<=[wW]{3})\.", r"\\\g<0>", text)


# In braces, [ and * cannot be taken for an argument of the \\ that ends the row before.
_LATEX = {sign: "\\" + sign for sign in "#$%&_{}"} | {sign: "{" + sign + "}" for sign in '[*"'}
_LATEX |= {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "−": "$-$",
    "√": r"$\surd$",
    "Σ": r"$\Sigma$",
    "₂": "$_2$",
    "₁": "$_1$",
    "₀": "$_0$",
    "ρ": r"$\rho$",
}


def in_latex(text: str) -> str:
    """A repeated hyphen or apostrophe would become one dash or quotation mark."""
    return re.sub(r"([-',])(?=\1)", r"\1{}", text.translate(str.maketrans(_LATEX)))
