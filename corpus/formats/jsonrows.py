"""JSON Lines and JSON arrays, read one record at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import LimitError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.nested import as_record, rows_in
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.report import Cause
from wordkin.corpus.model.settings import Reading

# Numbers stay as they were written, and a raw tab inside a string is forgiven.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_NEXT_RECORD = re.compile(r"\n\s*+(?=[\[{])|\}\s*+,\s*+(?=\{)")
_TWITTER = re.compile(r"\A\s*(?:window\.YTD|Grailbird\.data)\.[\w.]+\s*=")  # its archive calls JSON a script
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')


def line_records(source: Source, reading: Reading) -> Iterator[Record]:
    if re.match(r"\[\s*\{|\{[ \t]*[\r\n]", source.opening):
        yield from records(source, reading)
        return
    for number, written in enumerate(source.lines(), 1):
        line = written.strip().rstrip(",")
        if not line:
            continue
        if line.count("[") + line.count("{") > limits.JSON_DEPTH:
            _check_depth(line, 0, source)
        try:
            yield number, as_record(_DECODER.decode(line))
        except json.JSONDecodeError as error:
            yield number, _invalid(error)


def records(source: Source, reading: Reading) -> Iterator[Record]:
    """The items of an array, the list inside a wrapping object, or values that follow each other."""
    blocks = _checked_blocks(source)
    text, at = "", 0
    line = 1
    first = True  # only a file's sole value can be a wrapping object
    inside = False  # of the outer array
    while True:
        start = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        line += text.count("\n", at, start)
        at = start
        if at == len(text):
            text, at = next(blocks, ""), 0
            if not text:
                return
            continue
        if text[at] == "]" or (text[at] == "[" and not inside):
            inside = text[at] == "["
            first = False
            at += 1
            continue
        try:
            value, stop = _value_at(text, at)
            items = rows_in(value) if first and not text[stop:].strip() else [value]
            yield from ((line, as_record(item)) for item in items)
        except json.JSONDecodeError as error:
            cut_short = error.pos >= len(error.doc) - 1
            more = _at_least(blocks, len(text) - at) if cut_short else ""
            if more:
                text, at = text[at:] + more, 0
                continue
            following = _NEXT_RECORD.search(text, at)
            stop = following.end() if following else len(text)
            yield line, _invalid(error, rest_is_lost=not following)
        line += text.count("\n", at, stop)
        at = stop
        first = False


def _value_at(text: str, at: int) -> tuple[Any, int]:
    """A value and where it ends, read from a window that grows until the value is inside it.

    An error counts the lines before it, which in the whole text would make many errors take quadratic time.
    """
    size = 4096
    while at + size < len(text):
        inside = size - 20  # a number, constant or escape that the window cuts ends after this
        try:
            value, length = _DECODER.raw_decode(text[at : at + size])
            if length < inside:
                return value, at + length
        except json.JSONDecodeError as error:
            if error.pos < inside and not error.msg.startswith("Unterminated string"):
                raise
        size *= 8
    value, length = _DECODER.raw_decode(text[at:])
    return value, at + length


def _at_least(blocks: Iterator[str], length: int) -> str:
    """More text, in doubling amounts, so that a huge value is not parsed again for every block."""
    parts = []
    while length >= 0 and (block := next(blocks, "")):
        parts.append(block)
        length -= len(block)
    return "".join(parts)


def _invalid(error: json.JSONDecodeError, rest_is_lost: bool = False) -> Cause:
    detail = error.msg.lower().removesuffix(" at").removesuffix(" starting")
    if rest_is_lost:
        text = tr("not valid JSON: {detail}, so the rest of the array is lost", detail=detail)
    else:
        text = tr("not valid JSON: {detail}", detail=detail)
    return Cause(text, kind=tr("not valid JSON"))


def _checked_blocks(source: Source) -> Iterator[str]:
    depth = 0
    for block in source.blocks():
        depth = _check_depth(block, depth, source)
        yield _TWITTER.sub("", block)


def _check_depth(text: str, depth: int, source: Source) -> int:
    """Refuse nesting past the limit, and return the depth at the end of the text."""
    data = np.frombuffer(_STRING.sub("", text).encode(), np.uint8) | 0x20  # folds [ ] into { }
    for start in range(0, len(data), 1 << 20):
        part = data[start : start + (1 << 20)]
        depths = depth + np.cumsum((part == ord("{")).view(np.int8) - (part == ord("}")).view(np.int8))
        if (depths - np.minimum.accumulate(np.minimum(depths, 0))).max() > limits.JSON_DEPTH:
            message = N_(
                "{file}: JSON is nested more than {limit} levels deep. Extract the text first, for example with jq"
            )
            raise LimitError(tr(message, file=source.file.name, limit=limits.JSON_DEPTH))
        depth = max(0, int(depths[-1]))
    return depth


def _starts_as_json(source: Source, reading: Reading) -> bool:
    """An array of strings counts only in a file without a suffix, since prose can start like one."""
    objects = re.match(r'\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"', source.opening)
    strings = not source.suffix and re.match(r'\[\s*"', source.opening)
    return bool(objects or strings or _TWITTER.match(source.opening))


def _starts_as_lines(source: Source, reading: Reading) -> bool:
    return _starts_as_json(source, reading) and bool(re.match(r"\{.*\}\s*[\r\n]\s*\{", source.opening))


FORMATS = [
    TableFormat(name="jsonl", suffixes=(".jsonl", ".ndjson"), sniff=_starts_as_lines, read=line_records),
    TableFormat(name="json", suffixes=(".json",), sniff=_starts_as_json, read=records),
]
