"""From a file's bytes, compressed or not, to blocks of whole lines."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO, Any

from wordkin.corpus.base import limits
from wordkin.corpus.base.errors import InputError, LimitError, UnreadableError
from wordkin.corpus.files.sources import File, one_file, reason, too_much_text
from wordkin.corpus.model.report import Report
from wordkin.corpus.text.normalise import well_formed

BLOCK_BYTES = 2 << 20
SAMPLE_BLOCKS = 16

_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open, b"\xfd7zXZ": lzma.open}
_UNDECODED = "\udfff"  # no valid text decodes to a lone surrogate
codecs.register_error(__name__, lambda error: (_UNDECODED, getattr(error, "end", 0)))

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_PARQUET = b"PAR1\x15"
_WORD = "a Word file; save it as plain text, or run: pandoc FILE.docx -t plain -o FILE.txt"
_SHEET = "a spreadsheet; save it as CSV"
_ADVICE = {
    ".pdf": "a PDF; turn it into text first, for example with: pdftotext FILE.pdf",
    **dict.fromkeys((".docx", ".doc", ".odt", ".rtf"), _WORD),
    **dict.fromkeys((".xlsx", ".xls", ".ods"), _SHEET),
    ".zip": "a ZIP archive; unpack it and open the folder",
    **dict.fromkeys((".tar", ".tgz"), "a tar archive; unpack it and open the folder"),
    ".wk": "a saved index, which must be the only source",
}


@dataclass(frozen=True)
class Survey:
    """What one pass over a file tells before it is read."""

    file: File
    size: int  # after decompression
    head: bytes
    encoding: str  # empty for Parquet
    report: Report

    @property
    def suffix(self) -> str:
        return _suffix(self.file.name)


@contextmanager
def opened(file: File) -> Iterator[IO[bytes]]:
    try:
        with file.path.open("rb") as raw:
            raw.seek(0)
            magic = raw.read(10)
            raw.seek(0)
            yield next((opener(raw) for start, opener in _OPENERS.items() if re.match(start, magic)), raw)
    except EOFError:
        raise UnreadableError("the compressed file is cut short; copy or download it again") from None
    except (zlib.error, lzma.LZMAError, gzip.BadGzipFile):
        raise UnreadableError("the compressed data is damaged") from None
    except OSError as error:
        raise UnreadableError(reason(error)) from None


def survey(file: File, encoding: str, room: float, report: Report) -> Survey:
    """Measure a file, refusing more than `room` bytes, and name its encoding."""
    with opened(file) as stream:
        first = block = stream.read(BLOCK_BYTES)
        head, size = first[:4096], 0
        telling: list[bytes] = []
        _refuse_binary(file, head, encoding)
        while block and size <= room:
            size += len(block)
            # Plain ASCII says nothing about the encoding, and a file may be too large to hold.
            if len(telling) < SAMPLE_BLOCKS and not block.isascii():
                telling.append(block)
            block = stream.read(BLOCK_BYTES)
    if size > room:
        raise too_much_text(limits.DIRECT_BYTES)
    if not size:
        raise UnreadableError("the file is empty")
    if head.startswith(_PARQUET):
        return Survey(file, size, head, "", report)
    if not encoding and not (encoding := _detect(b"".join(telling) or first)).startswith(("ascii", "utf")):
        report.note(f"the encoding was guessed to be {encoding}; if words look garbled, set --encoding")
    return Survey(file, size, head, encoding, report)


def _detect(sample: bytes) -> str:
    import chardet

    if 20 * sample.count(0) < len(sample):  # the stray NULs of fixed-width exports would pass for UTF-16
        sample = sample.replace(b"\0", b" ")
    # chardet names no encoding for text with escape codes, or that starts like an image ("BMW …").
    return (chardet.detect(sample, max_bytes=len(sample), prefer_superset=False)["encoding"] or "utf-8").lower()


def _refuse_binary(file: File, head: bytes, encoding: str) -> None:
    """A file with NUL bytes may be UTF-16, or text with a stray one, so it is decoded to see."""
    suffix = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}.get(head[:5])
    if suffix is None and b"\0" in head and not head.startswith(_PARQUET):
        text = head.decode(encoding or _detect(head), "replace")
        wide = len(text) <= len(head) // 2 and "\0" in text
        if wide or _suffix(file.name) in _ADVICE or 20 * len(_NOT_TEXT.findall(text)) > len(text):
            suffix = _suffix(file.name)
    if suffix is not None:
        raise UnreadableError(_ADVICE.get(suffix, "a binary file, not text"))


def _suffix(name: str) -> str:
    return PurePath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix


def blocks(surveyed: Survey) -> Iterator[str]:
    """The text in blocks of whole lines, each line ending in \\n whatever it ended in before."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(surveyed.encoding)(__name__), translate=True)
    pending: list[str] = []
    lines, held, first = 0, 0, True
    with opened(surveyed.file) as stream:
        while True:
            data = stream.read(BLOCK_BYTES)
            try:
                text = _repaired(decoder.decode(data, final=not data), surveyed, lines)
            except UnicodeError:
                raise UnreadableError(f"not valid {surveyed.encoding}. Name the right one with --encoding") from None
            if first:
                text, first = text.removeprefix("\ufeff"), False
            whole, newline, rest = text.rpartition("\n")
            if newline:
                yield "".join([*pending, whole, newline])
                pending, lines, held = [], lines + text.count("\n"), 0
            pending.append(rest)
            if (held := held + len(rest)) > limits.LINE_CHARACTERS:
                raise LimitError(
                    f"{surveyed.file.name}:{lines + 1}: a line is longer than "
                    f"{limits.LINE_CHARACTERS:,} characters. Break it up, for example with: fold -s"
                )
            if not data:
                break
    if held:
        yield "".join([*pending, "\n"])


def _repaired(text: str, surveyed: Survey, lines: int) -> str:
    """Report the lines with bytes that did not decode. Many such bytes mean that the encoding is wrong."""
    if _UNDECODED in text:
        numbers = [number for number, line in enumerate(text.split("\n"), lines + 1) if _UNDECODED in line]
        if not lines and 3 * text.count(_UNDECODED) > len(text) - len(text.encode("ascii", "ignore")):
            raise UnreadableError(
                f"line {numbers[0]} is not valid {surveyed.encoding}. Name the right encoding with --encoding"
            )
        for number in numbers:
            cause = f"bytes that are not valid {surveyed.encoding}: the rest of the line was read"
            surveyed.report.skip(surveyed.file.name, number, cause)
    return well_formed(text)


def read_side_file(path: str, encoding: str = "") -> str:
    """The text of a word list or another small file that goes with a corpus."""
    file = one_file(path)
    try:
        empty = file.path.is_file() and not file.path.stat().st_size
        return "" if empty else "".join(blocks(survey(file, encoding, limits.DIRECT_BYTES, Report())))
    except UnreadableError as error:
        raise InputError(f"{file.name}: {error}") from None
