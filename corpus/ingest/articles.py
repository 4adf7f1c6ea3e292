"""--split-at: many documents in one file, divided by a pattern."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, chain

from wordkin.corpus.base import limits
from wordkin.corpus.base.messages import tr
from wordkin.corpus.formats.record import Paragraph
from wordkin.corpus.model.report import Report


def split_at(paragraphs: Iterator[Paragraph], pattern: str, report: Report) -> Iterator[Paragraph]:
    """The lines of the report's last file without the matches, each with its article's number and fields."""
    splitter = _Splitter(re.compile(pattern, re.MULTILINE))
    size = 0
    for line in chain.from_iterable(each.lines() for each in paragraphs):
        if not line.place:  # no blank line of the file, so the pattern does not expect it
            splitter.end_paragraph()
            continue
        if size > 4 * limits.SPLIT_CHARACTERS:
            yield from splitter.settled(limits.SPLIT_CHARACTERS)
            size = 0
        splitter.lines.append(line)
        size += len(line.text) + 1
    yield from splitter.settled(0)
    if splitter.part == 1:
        report.decide(report.files[-1].name, tr("--split-at matches nothing here, so it is one document"))


class _Splitter:
    """Holds only the lines in which a match may still start."""

    def __init__(self, pattern: re.Pattern[str]) -> None:
        self.pattern = pattern
        self.lines: list[Paragraph] = []
        self.done = 0  # characters of them that were given out already, or were matched
        self.part = 1
        self.fields: Mapping[str, str] = {}

    def end_paragraph(self) -> None:
        if self.lines:
            self.lines[-1] = replace(self.lines[-1], runs_on=False)

    def settled(self, margin: int) -> Iterator[Paragraph]:
        """The text up to the last `margin` characters, where a match may need lines that are still to come."""
        text = "".join(line.text + "\n" for line in self.lines)
        starts = list(accumulate((len(line.text) + 1 for line in self.lines), initial=0))
        end = starts[bisect_right(starts, len(text) - margin) - 1]
        for found in self.pattern.finditer(text, self.done):
            if found.start() >= end:
                break
            yield from self._until(found.start(), starts)
            self.done = found.end()
            self.part += 1
            self.fields = {name: " ".join(value.split()) for name, value in found.groupdict("").items()}
        yield from self._until(end, starts)
        kept = max(0, bisect_right(starts, self.done) - 2)  # a line for ^ and look-behinds
        self.lines, self.done = self.lines[kept:], self.done - starts[kept]

    def _until(self, stop: int, starts: list[int]) -> Iterator[Paragraph]:
        if stop <= self.done:
            return
        for at in range(bisect_right(starts, self.done) - 1, bisect_left(starts, stop)):
            line = self.lines[at]
            text = line.text[max(0, self.done - starts[at]) : stop - starts[at]]
            tokens = line.tokens if text == line.text else None
            yield replace(line, text=text, tokens=tokens, part=self.part, fields={**line.fields, **self.fields})
        self.done = stop
