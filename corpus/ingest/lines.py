"""From the lines of a text to passages, as the text is laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, compress, islice, pairwise
from operator import itemgetter

from wordkin.corpus.base.lazy import cached_property, lazy_pattern
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.files.decode import BLOCK_BYTES, count_lines
from wordkin.corpus.files.wordlists import read_user_words
from wordkin.corpus.formats.record import PLAIN_TEXT, WRAPPED_TEXT, Paragraph
from wordkin.corpus.ingest.paragraphs import cut_paragraphs, in_parts
from wordkin.corpus.ingest.speakers import find_cast
from wordkin.corpus.model.report import Report
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.licence import Licence, has_marker, mentions_gutenberg
from wordkin.corpus.text.passages import Batch, Cutter, Passages, WholeLines
from wordkin.corpus.text.rejoin import rejoin_hyphens, rejoin_unspaced
from wordkin.corpus.text.segment import choose_tokenizer
from wordkin.corpus.text.tokenise import Tokenizer
from wordkin.corpus.text.wrapping import SAMPLE, Wrapping, find_wrapping

_SHORT = 1 << 20  # characters
_LONGEST_BLOCK = 2 * BLOCK_BYTES  # that goes to one task
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d_]-)[^\S\n]*\n")
_MAY_BREAK = lazy_pattern("[\u00ad\u0e00-\u17ff\u2010\u2e80-\U000323af]")  # other hyphens, and scripts without spaces

_Lines = tuple[list[str], Sequence[int]]  # with their numbers in the file


@dataclass
class _Block:
    """Whole lines, which are split only if somebody needs them one by one."""

    text: str = ""
    first: int = 1
    sifted: _Lines | None = None  # in place of the text, if lines were left out

    @cached_property
    def numbered(self) -> _Lines:
        if self.sifted:
            return self.sifted
        lines = self.text.split("\n")[:-1]
        return lines, range(self.first, self.first + len(lines))


def cut_lines(
    text: Iterator[str], unit: str, group: str, reading: Reading, report: Report, alone: bool
) -> Iterator[Batch]:
    """Read the report's last file. `--read-as text` takes it just as it stands."""
    file = report.files[-1]
    opening = list(islice(text, 2))
    if unit == "file" and len(opening) == 1 and _is_just_text(opening[0], reading):
        yield WholeLines(opening[0].removesuffix("\n") + "\n", 1, group, each_starts=False, opens=True)
        return
    known = file.format == WRAPPED_TEXT.name
    looks = known or (file.format == PLAIN_TEXT.name and not reading.read_as)
    blocks = _numbered(chain(opening, text))
    blocks = _without_licence(blocks, report) if looks else blocks
    first = _opening(blocks)
    blocks = chain([first], blocks)
    sample = first.numbered[0]
    if looks and reading.unit != "line" and (wrapping := find_wrapping(sample, known)):
        unit = "paragraph" if unit == "line" else unit
        report.files[-1] = replace(file, unit=unit, format=WRAPPED_TEXT.name)
        unwrapped = _unwrapped((block.numbered for block in blocks), wrapping, reading, report)
        blocks = (_Block(sifted=lines) for lines in unwrapped)
    if reading.split_at or (reading.finds_speakers and find_cast(sample[:5000], is_sure=reading.speakers == "on")):
        each_line = (
            Paragraph(number, line, runs_on=bool(line.strip()))
            for block in blocks
            for line, number in zip(*block.numbered, strict=True)
        )
        yield from cut_paragraphs(in_parts(each_line, reading, report, alone), unit, group, reading, report)
    else:
        yield from _cut(blocks, unit, group)


def _cut(blocks: Iterator[_Block], unit: str, group: str) -> Iterator[Batch]:
    cutter = Cutter(unit)
    for block in blocks:
        if unit in ("line", "file") and 0 < len(block.text) <= _LONGEST_BLOCK and not block.text.isspace():
            yield WholeLines(block.text, block.first, group, unit == "line", opens=unit == "file" and not cutter.open)
            cutter.open = unit == "file"
        else:
            batch = Passages()
            cutter.cut(*block.numbered, batch, group)
            yield from batch.split(BLOCK_BYTES)


def _is_just_text(text: str, reading: Reading) -> bool:
    """Whether a short file that is one document reads the same however it is laid out. Most do."""
    if len(text) > _SHORT or text.isspace() or reading.split_at or reading.read_as or reading.speakers == "on":
        return False
    if mentions_gutenberg(text) or _BROKEN_WORD.search(text) or (not text.isascii() and _MAY_BREAK.search(text)):
        return False
    may_have_labels = text.count(":") + text.count("：") > 1 and reading.finds_speakers
    return not (may_have_labels and find_cast(text.split("\n")[:-1]))


def _opening(blocks: Iterator[_Block]) -> _Block:
    """The first block. A short one is joined by the next, which may be just a last line that has no line end."""
    first = next(blocks, _Block())
    lines, numbers = first.numbered
    if len(lines) < SAMPLE and (more := next(blocks, None)):
        return _Block(sifted=(lines + more.numbered[0], [*numbers, *more.numbered[1]]))
    return first


def _numbered(text: Iterator[str]) -> Iterator[_Block]:
    first = 1
    for block in text:
        block = block if block.endswith("\n") else block + "\n"
        yield _Block(block, first)
        first += count_lines(block)


def _without_licence(blocks: Iterator[_Block], report: Report) -> Iterator[_Block]:
    licence: Licence[tuple[str, int]] = Licence(itemgetter(0))
    for block in blocks:
        if has_marker(block.text) or (licence.holding and block.first > 1):
            kept = list(licence.sift(zip(*block.numbered, strict=True)))
            yield from (_Block(sifted=lines) for lines in _columns(kept))
        else:
            licence.holding = False
            yield block
    yield from (_Block(sifted=lines) for lines in _columns(licence.rest()))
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
