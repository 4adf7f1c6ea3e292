"""JSON Lines and JSON arrays, read one record at a time."""

import json
import re
from collections.abc import Iterator, Mapping

import numpy as np

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import LimitError
from wordkin.corpus.files.decode import Survey, blocks
from wordkin.corpus.formats.nested import as_record, rows_in
from wordkin.corpus.model.settings import Reading

Records = Iterator[tuple[int, Mapping[str, str] | str]]

# Numbers stay as they were written, and a raw tab inside a string is forgiven.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_NEXT_RECORD = re.compile(r"\n\s*+(?=[\[{])|\}\s*+,\s*+(?=\{)")
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')


def line_records(surveyed: Survey, reading: Reading) -> Records:
    if re.match(r"\[\s*\{|\{[ \t]*[\r\n]", surveyed.head.decode(surveyed.encoding, "replace").lstrip("\ufeff")):
        yield from records(surveyed, reading)
        return
    number = 0
    for block in blocks(surveyed):
        for line in block[:-1].split("\n"):
            number += 1
            if line := line.strip().rstrip(","):
                if line.count("[") + line.count("{") > limits.JSON_DEPTH:
                    _check_depth(line, 0, surveyed)
                try:
                    yield number, as_record(_DECODER.decode(line))
                except json.JSONDecodeError as error:
                    yield number, _invalid(error)


def records(surveyed: Survey, reading: Reading) -> Records:
    """The items of an array, the list inside a wrapping object, or values that follow each other."""
    source = _checked_blocks(surveyed)
    text, at, line, first, inside = "", 0, 1, True, False
    while True:
        start = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        line, at = line + text.count("\n", at, start), start
        if at == len(text):
            if not (text := next(source, "")):
                return
            at = 0
            continue
        if text[at] == "]" or (text[at] == "[" and not inside):
            at, first, inside = at + 1, False, text[at] == "["
            continue
        try:
            value, stop = _DECODER.raw_decode(text, at)
            items = rows_in(value) if first and not text[stop:].strip() else [value]
            yield from ((line, as_record(item)) for item in items)
        except json.JSONDecodeError as error:
            if error.pos >= len(text) - 1 and (more := _at_least(source, len(text) - at)):
                text, at = text[at:] + more, 0
                continue
            following = _NEXT_RECORD.search(text, at)
            stop = following.end() if following else len(text)
            yield line, _invalid(error) + ("" if following else ", so the rest of the array is lost")
        line, at, first = line + text.count("\n", at, stop), stop, False


def _at_least(source: Iterator[str], length: int) -> str:
    """More text, in doubling amounts, so that a huge value is not parsed again for every block."""
    parts = []
    while length >= 0 and (block := next(source, "")):
        parts.append(block)
        length -= len(block)
    return "".join(parts)


def _invalid(error: json.JSONDecodeError) -> str:
    return f"not valid JSON: {error.msg.lower().removesuffix(' at').removesuffix(' starting')}"


def _checked_blocks(surveyed: Survey) -> Iterator[str]:
    depth = 0
    for block in blocks(surveyed):
        depth = _check_depth(block, depth, surveyed)
        yield block


def _check_depth(text: str, depth: int, surveyed: Survey) -> int:
    """Refuse nesting past the limit, and return the depth at the end of the text."""
    data = np.frombuffer(_STRING.sub("", text).encode(), np.uint8) | 0x20  # folds [ ] into { }
    for start in range(0, len(data), 1 << 20):
        part = data[start : start + (1 << 20)]
        depths = depth + np.cumsum((part == ord("{")).view(np.int8) - (part == ord("}")).view(np.int8))
        if (depths - np.minimum.accumulate(np.minimum(depths, 0))).max() > limits.JSON_DEPTH:
            raise LimitError(
                f"{surveyed.file.name}: JSON is nested more than {limits.JSON_DEPTH} levels deep. "
                "Extract the text first, for example with jq"
            )
        depth = max(0, int(depths[-1]))
    return depth
