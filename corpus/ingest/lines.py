"""From the lines of a text to passages, as the text is laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, islice, pairwise
from operator import itemgetter

from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.files.decode import BLOCK_BYTES
from wordkin.corpus.files.wordlists import read_user_words
from wordkin.corpus.formats.record import PLAIN_TEXT, WRAPPED_TEXT, Paragraph
from wordkin.corpus.ingest.paragraphs import cut_paragraphs, in_parts
from wordkin.corpus.ingest.speakers import find_cast
from wordkin.corpus.model.report import Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.licence import Licence, mentions_gutenberg
from wordkin.corpus.text.passages import Cutter, Passages
from wordkin.corpus.text.rejoin import rejoin_hyphens, rejoin_unspaced
from wordkin.corpus.text.segment import choose_tokenizer
from wordkin.corpus.text.tokenise import Tokenizer
from wordkin.corpus.text.wrapping import SAMPLE, Wrapping, find_wrapping

_SHORT = 1 << 20  # characters
_MARKER = re.compile("G(?<=(?i:project) G)(?i:utenberg)|SMALL PRINT")
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d_]-)[^\S\n]*\n")
_MAY_BREAK = re.compile("[\u00ad\u0e00-\u17ff\u2010\u2e80-\U000323af]")  # other hyphens, and scripts without spaces

_Lines = tuple[list[str], Sequence[int]]  # with their numbers in the file


def cut_lines(
    text: Iterator[str], unit: str, group: str, reading: Reading, report: Report, alone: bool
) -> Iterator[Passages]:
    """Read the report's last file. `--read-as text` takes it just as it stands."""
    file = report.files[-1]
    known = file.format == WRAPPED_TEXT.name
    looks = known or (file.format == PLAIN_TEXT.name and not reading.read_as)
    opening = list(islice(text, 2))
    if unit == "file" and len(opening) == 1 and _is_just_text(opening[0], reading):
        lines = opening[0].removesuffix("\n").split("\n")
        batch = Passages()
        Cutter(unit).cut(lines, range(1, len(lines) + 1), batch, group)
        yield batch
        return
    text = chain(opening, text)
    blocks = _without_licence(text, report) if looks else map(itemgetter(1), _numbered(text))
    first = _opening(blocks)
    blocks = chain([first], blocks)
    if looks and reading.unit != "line" and (wrapping := find_wrapping(first[0], known)):
        unit = "paragraph" if unit == "line" else unit
        report.files[-1] = replace(file, unit=unit, format=WRAPPED_TEXT.name)
        blocks = _unwrapped(blocks, wrapping, reading, report)
    if reading.split_at or (reading.finds_speakers and find_cast(first[0][:5000], is_sure=reading.speakers == "on")):
        each_line = (
            Paragraph(number, line, runs_on=bool(line.strip()))
            for lines, numbers in blocks
            for line, number in zip(lines, numbers, strict=True)
        )
        yield from cut_paragraphs(in_parts(each_line, reading, report, alone), unit, group, reading, report)
        return
    cutter = Cutter(unit)
    for lines, numbers in blocks:
        batch = Passages()
        cutter.cut(lines, numbers, batch, group)
        yield from batch.split(BLOCK_BYTES)


def _is_just_text(text: str, reading: Reading) -> bool:
    """Whether a short file that is one document reads the same however it is laid out. Most do."""
    if (
        len(text) > _SHORT
        or reading.split_at
        or reading.read_as
        or reading.speakers == "on"
        or mentions_gutenberg(text)
    ):
        return False
    if _BROKEN_WORD.search(text) or (not text.isascii() and _MAY_BREAK.search(text)):
        return False
    return (text.count(":") + text.count("：") < 2 and "-->" not in text) or not (
        reading.finds_speakers and find_cast(text.split("\n")[:-1])
    )


def _opening(blocks: Iterator[_Lines]) -> _Lines:
    """The first block. A short one is joined by the next, which may be just a last line that has no line end."""
    lines, numbers = next(blocks, ([], []))
    if len(lines) < SAMPLE and (more := next(blocks, None)):
        return lines + more[0], [*numbers, *more[1]]
    return lines, numbers


def _numbered(text: Iterator[str]) -> Iterator[tuple[str, _Lines]]:
    first = 1
    for block in text:
        lines = block.removesuffix("\n").split("\n")
        yield block, (lines, range(first, first + len(lines)))
        first += len(lines)


def _without_licence(text: Iterator[str], report: Report) -> Iterator[_Lines]:
    licence: Licence[tuple[str, int]] = Licence(itemgetter(0))
    for block, (lines, numbers) in _numbered(text):
        if (mentions_gutenberg(block) and _MARKER.search(block)) or (licence.holding and numbers[0] > 1):
            kept = list(licence.sift(zip(lines, numbers, strict=True)))
            yield from _columns(kept)
        else:
            licence.holding = False
            yield lines, numbers
    yield from _columns(licence.rest())
    if licence.found:
        report.decide(report.files[-1].name, tr("the Project Gutenberg licence was left out; --read-as text keeps it"))


def _columns(numbered: list[tuple[str, int]]) -> Iterator[_Lines]:
    if numbered:
        yield [line for line, _ in numbered], [number for _, number in numbered]


def _unwrapped(blocks: Iterator[_Lines], wrapping: Wrapping, reading: Reading, report: Report) -> Iterator[_Lines]:
    """Lines stay apart, so that a hit keeps its line. A broken word goes to the line where it starts."""
    rejoined = 0
    last: list[tuple[str, int]] = []  # waits for the next block, where its last word may end
    for block, block_numbers in blocks:
        written = [line for line, _ in last] + block
        numbers = [number for _, number in last] + list(block_numbers)
        lines: list[str | None] = list(written)
        if starts := wrapping.paragraph_starts(written):
            parts = [slice(start, stop) for start, stop in pairwise([0, *starts, len(written)])]
            lines = [line for part in parts for line in (*lines[part], "")][:-1]
            numbers = [number for part in parts for number in (*numbers[part], 0)][:-1]
        rejoined += rejoin_hyphens(lines)
        name = choose_tokenizer("\n".join(written)) if reading.tokenizer == "auto" else reading.tokenizer
        if name in ("chinese", "icu"):
            rejoined += rejoin_unspaced(lines, Tokenizer(name, user_words=read_user_words(reading)))
        kept = [line for line in lines if line is not None]
        if len(kept) < len(lines):
            numbers = list(compress(numbers, (line is not None for line in lines)))
        last = [(kept.pop(), numbers.pop())] if kept else []
        if kept:
            yield kept, numbers
    yield from _columns(last)
    file = report.files[-1]
    paragraphs = file.unit == "paragraph" and not reading.split_at and reading.unit == "auto"
    if paragraphs or rejoined:
        report.tally(file.name, partial(_decision, paragraphs), rejoined)


def _decision(paragraphs: bool, rejoined: int) -> str:
    if not paragraphs:
        return ngettext(
            "{count:,} word was rejoined across a line end; --read-as text leaves it",
            "{count:,} words were rejoined across line ends; --read-as text leaves them",
            rejoined,
        )
    if not rejoined:
        return tr("read as paragraphs; --unit line keeps the lines")
    return ngettext(
        "read as paragraphs; {count:,} word rejoined; --unit line keeps the lines",
        "read as paragraphs; {count:,} words rejoined; --unit line keeps the lines",
        rejoined,
    )
