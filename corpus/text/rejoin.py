"""Make whole the words that a line end has broken, after a hyphen or in a script without spaces."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wordkin.corpus.text.normalise import normalise
from wordkin.corpus.text.segment import UNSPACED
from wordkin.corpus.text.tokenise import Tokenizer

_SOFT = "\u00ad"
_HYPHENS = ("-", "\u2010", _SOFT)
_LETTERS = re.compile(r"[^\W\d_]+")
_CHUNK = re.compile(r"\s*(\S+)\s*")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "och", "og", "eller"})  # pre- and post-war
_FULL_WIDTH = re.compile("[\u3001-\u303f\uff01-\uff60]")
_CONTEXT = 12  # characters on each side of a line end that the segmenter sees


def unwrap(paragraphs: Sequence[str]) -> tuple[list[str], int]:
    """Each paragraph on one line, and the number of hyphenated words rejoined.

    Pass all of a document at once, since its other words tell which hyphens belong.
    """
    split = [[line.strip() for line in paragraph.split("\n") if line.strip()] for paragraph in paragraphs]
    lines: list[str | None] = [line for each in split for line in (*each, "")]
    count = rejoin_hyphens(lines)
    joined: list[str] = []
    parts: list[str] = []
    for line in lines:
        if line:
            parts += [gap_between(parts[-1][-1], line[0]), line] if parts else [line]
        elif line is not None:
            joined.append("".join(parts))
            parts = []
    return joined, count


def rejoin_hyphens(lines: list[str | None]) -> int:
    """Move the rest of each hyphenated word up to the line where it starts, and count the hyphens dropped.

    A line with nothing left becomes None.
    """
    ends = [at for at, line in enumerate(lines[:-1]) if line and line.rstrip().endswith(_HYPHENS)]
    breaks = {at: halves for at in ends if (halves := _halves(lines[at] or "", lines[at + 1] or ""))}
    if not breaks:
        return 0
    words = _other_words(lines, breaks)
    belongs = {at: _hyphen_belongs(*halves, words) for at, halves in breaks.items()}
    # Where nothing tells, a text that only ever breaks compounds is taken to have broken another.
    told = [each for each in belongs.values() if each is not None]
    usually = len(told) >= 3 and sum(told) > 0.8 * len(told)
    dropped = 0
    for at in reversed(breaks):
        line, after = (lines[at] or "").rstrip(), lines[at + 1] or ""
        chunk = _CHUNK.match(after)
        if chunk is None or (belongs[at] is not False and breaks[at][1] in _CONJUNCTIONS):
            continue
        keep = not line.endswith(_SOFT) and (usually if belongs[at] is None else belongs[at])
        lines[at] = (line if keep else line[:-1]) + chunk[1]
        lines[at + 1] = after[chunk.end() :] or None
        dropped += not keep
    return dropped


def rejoin_unspaced(lines: list[str | None], tokenizer: Tokenizer) -> int:
    """Likewise for words that the tokenizer finds across a line end, in Chinese, Japanese or Thai."""
    breaks = [
        (at, line.rstrip()[-_CONTEXT:], after[:_CONTEXT])
        for at, (line, after) in enumerate(pairwise(lines))
        if line and after and _may_break(line.rstrip()[-1:]) and _may_break(after.lstrip(" ")[:1])
    ]
    if not breaks:
        return 0
    windows = [tail + head.lstrip(" ") for _, tail, head in breaks]
    moved = 0
    found = zip(breaks, windows, map(tokenizer.cut, windows), strict=True)
    for (at, tail, _), window, words in reversed(list(found)):
        size = _overhang(normalise(window), len(normalise(tail)), words)
        if size:
            after = (lines[at + 1] or "").lstrip(" ")
            lines[at] = (lines[at] or "").rstrip() + after[:size]
            lines[at + 1] = after[size:] if after[size:].strip() else None
            moved += 1
    return moved


def _may_break(character: str) -> bool:
    """Such text is wrapped at any character, in a number too."""
    return character.isdigit() or UNSPACED.match(character) is not None


def _overhang(text: str, line_end: int, words: list[str]) -> int:
    end = 0
    for word in words:
        start = max(text.find(word, end), end)
        end = start + len(word)
        if end > line_end:
            return end - line_end if start < line_end else 0
    return 0


def _halves(line: str, after: str) -> tuple[str, str] | None:
    left = _LETTERS.match(line.rstrip()[-2:-80:-1])
    right = _LETTERS.match(after.lstrip())
    if not left or not right or UNSPACED.match(left[0]) or UNSPACED.match(right[0]):
        return None
    return left[0][::-1], right[0]


def _other_words(lines: list[str | None], breaks: dict[int, tuple[str, str]]) -> set[str]:
    """The words of the text, with their inner hyphens, apart from the halves of broken ones."""
    others = [line or "" for line in lines]
    for at, (left, right) in breaks.items():
        others[at] = others[at].rstrip()[: -len(left) - 1]
        others[at + 1] = others[at + 1].lstrip()[len(right) :]
    chunks = " ".join(set(" ".join(others).split())).lower().replace("\u2010", "-")
    return set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", chunks))


def _hyphen_belongs(left: str, right: str, words: set[str]) -> bool | None:
    """Whether the word has its hyphen in mid-line too; None if the text does not tell."""
    first, second = left.lower(), right.lower()
    if f"{first}-{second}" in words:
        return True
    if first + second in words:
        return False
    if len(left) == 1 or (right[0].isupper() and not left.isupper()):  # e-mail, Anglo-Saxon
        return True
    return True if min(len(first), len(second)) > 2 and first in words and second in words else None


def gap_between(before: str, after: str) -> str:
    unspaced = [bool(UNSPACED.match(each) or _FULL_WIDTH.match(each)) for each in (before, after)]
    return "" if all(unspaced) else " "
