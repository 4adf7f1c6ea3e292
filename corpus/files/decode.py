"""From a file's bytes, compressed or not, to blocks of whole lines."""

import bz2
import codecs
import copy
import gzip
import io
import lzma
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np

from wordkin.corpus.base import limits, progress
from wordkin.corpus.base.errors import InputError, LimitError, UnreadableError
from wordkin.corpus.base.lazy import cached_property
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.charset import declared_encoding
from wordkin.corpus.files.sources import File, one_file, reason, too_much_text
from wordkin.corpus.files.unsupported import refuse_unsupported
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.text.normalise import well_formed

BLOCK_BYTES = 2 << 20
HEAD_BYTES = 4096
_SAMPLE_BYTES = 200_000
_BELIEVED = 0.05  # chardet's confidence, under which it names code pages at random

_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open, b"\xfd7zXZ": lzma.open}
_COMPRESSED = re.compile(b"|".join(_OPENERS))
_UNDECODED = "\udfff"  # no valid text decodes to a lone surrogate
codecs.register_error(__name__, lambda error: (_UNDECODED, getattr(error, "end", 0)))

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]")


@dataclass(frozen=True)
class Survey:
    """What one pass over a text file tells before it is read."""

    size: int  # after decompression
    encoding: str
    line_ends: int  # blank lines too


class Source:
    """A file as a reader gets it: as bytes, decompressed, or as text. Nothing is decoded until text is asked for."""

    def __init__(self, file: File, report: Report, encoding: str = "", room: float = limits.DIRECT_BYTES) -> None:
        self.file = file
        self.report = report
        self.room = room  # a file of more bytes is refused
        self._given_encoding = encoding
        self._whole = file.content if file.content and not _COMPRESSED.match(file.content) else b""
        self.head = self._whole[:HEAD_BYTES]
        if not self.head:
            with self.open() as stream:
                self.head = stream.read(HEAD_BYTES)
        self.suffix = _suffix(file.name)
        if not self.head:
            raise UnreadableError(tr("the file is empty"))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with (
                io.BytesIO(self.file.content)
                if self.file.content is not None
                else Path(self.file.path).open("rb") as raw
            ):
                raw.seek(0)
                magic = raw.read(10)
                raw.seek(0)
                yield next((opener(raw) for start, opener in _OPENERS.items() if re.match(start, magic)), raw)
        except EOFError:
            raise UnreadableError(tr("the compressed file is cut short; copy or download it again")) from None
        except (zlib.error, lzma.LZMAError, gzip.BadGzipFile):
            raise UnreadableError(tr("the compressed data is damaged")) from None
        except OSError as error:
            raise UnreadableError(reason(error)) from None

    def aside(self) -> "Source":
        """The same file, for a pass that reports nothing."""
        other = copy.copy(self)
        other.report = Report()
        return other

    def count_bytes(self) -> int:
        return sum(map(len, self._chunks()))

    @cached_property
    def survey(self) -> Survey:
        """Measure the file as text, and name its encoding."""
        if _is_binary(self.head, self._given_encoding):
            raise UnreadableError(tr("a binary file, not text"))
        if self._is_plain_ascii:
            return Survey(len(self._whole), "utf-8", self._whole.count(b"\n"))
        size = line_ends = 0
        first = telling = b""
        for chunk in self._chunks():
            first = first or chunk
            size += len(chunk)
            if size > BLOCK_BYTES:
                progress.report(tr("looking at files"), size, max(size, Path(self.file.path).stat().st_size))
            line_ends += _count(chunk, b"\n" if b"\n" in chunk else b"\r")
            # Plain ASCII says nothing about the encoding, and a file may be too large to hold.
            if len(telling) < _SAMPLE_BYTES and not chunk.isascii():
                telling += _without_long_ascii(chunk)
        encoding = self._given_encoding or _detect((telling or first)[:_SAMPLE_BYTES])
        # A page that was saved again as Unicode keeps its old declaration.
        declared = "" if self._given_encoding or encoding.startswith("utf") else declared_encoding(first)
        if declared:
            encoding = declared
            self.report.declare_encoding(self.file.name, encoding)
        return Survey(size, encoding, line_ends)

    @cached_property
    def _is_plain_ascii(self) -> bool:
        """Then there is nothing to detect or to repair."""
        whole = self._whole
        is_plain = whole.isascii() and b"\0" not in whole and b"\x1b" not in whole and b"\r" not in whole
        return bool(whole) and is_plain and not self._given_encoding

    @property
    def encoding(self) -> str:
        return self.survey.encoding

    @cached_property
    def opening(self) -> str:
        """The text of `head`, from its first visible character."""
        return self.head.decode(self.encoding, "replace").lstrip("\ufeff \t\r\n")

    def blocks(self) -> Iterator[str]:
        """The text in blocks of whole lines, each line ending in \\n whatever it ended in before."""
        if self._is_plain_ascii:
            yield self._whole.decode().removesuffix("\n") + "\n"
            return
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)(__name__), translate=True)
        pending: list[str] = []
        lines = held = 0
        for number, data in enumerate(chain(self._chunks(), [b""])):
            try:
                text = self._repaired(decoder.decode(data, final=not data), lines)
            except UnicodeError:
                raise UnreadableError(
                    tr("not valid {encoding}. Name the right one with --encoding", encoding=self.encoding)
                ) from None
            if number == 0:
                text = text.removeprefix("\ufeff")
            whole, newline, rest = text.rpartition("\n")
            if newline:
                yield "".join([*pending, whole, newline])
                lines += count_lines(text)
                pending.clear()
                held = 0
            pending.append(rest)
            held += len(rest)
            if held > limits.LINE_CHARACTERS:
                message = N_(
                    "{file}:{line}: a line is longer than {limit:,} characters. Break it up, for example with: fold -s"
                )
                raise LimitError(tr(message, file=self.file.name, line=lines + 1, limit=limits.LINE_CHARACTERS))
        if held:
            yield "".join([*pending, "\n"])

    def lines(self) -> Iterator[str]:
        """The lines of the text, without their endings."""
        for block in self.blocks():
            yield from block[:-1].split("\n")

    def _chunks(self) -> Iterator[bytes]:
        if self._whole:
            yield self._whole
            return
        size = 0
        with self.open() as stream:
            while chunk := stream.read(BLOCK_BYTES):
                size += len(chunk)
                if size > self.room:
                    raise too_much_text(limits.DIRECT_BYTES)
                yield chunk

    def _repaired(self, text: str, lines: int) -> str:
        """Report the lines with bytes that did not decode. Many such bytes mean that the encoding is wrong."""
        if _UNDECODED in text:
            numbers = [number for number, line in enumerate(text.split("\n"), lines + 1) if _UNDECODED in line]
            if self._given_encoding and not lines and _is_garbled(text, _UNDECODED):
                message = N_("line {line} is not valid {encoding}. Name the right encoding with --encoding")
                raise UnreadableError(tr(message, line=numbers[0], encoding=self.encoding))
            cause = Cause(
                tr("bytes that are not valid {encoding}: the rest of the line was read", encoding=self.encoding),
                kind=tr("bytes that are not valid {encoding}", encoding=self.encoding),
            )
            for number in numbers:
                self.report.skip(self.file.name, number, cause)
        elif self.encoding == "utf-8":  # its decoder lets no surrogate through
            return text
        return well_formed(text)


def count_lines(text: str) -> int:
    return _count(text.encode(), b"\n") if text.isascii() else text.count("\n")


def _count(data: bytes, byte: bytes) -> int:
    """Several times as quick as `bytes.count`, and other threads can run meanwhile."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(byte)))


def _without_long_ascii(data: bytes) -> bytes:
    """Of 64 or more ASCII bytes in a row, only 16 at each end are kept. NUL is no ASCII here, as it shows UTF-16."""
    others = np.r_[-1, np.flatnonzero(np.frombuffer(data, np.int8) <= 0), len(data)]
    long = np.flatnonzero(np.diff(others) > 64)
    starts, stops = np.r_[0, others[long + 1] - 16], np.r_[others[long] + 17, len(data)]
    return b"".join(data[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True))


def _suffix(name: str) -> str:
    """In lower case, and before any that says how the file is compressed."""
    stem, suffix = os.path.splitext(name.lower())  # noqa: PTH122 (a path object takes longer than reading a small file)
    return os.path.splitext(stem)[1] if suffix in (".gz", ".bz2", ".xz") else suffix  # noqa: PTH122


def _is_garbled(text: str, undecoded: str) -> bool:
    return 2 * text.count(undecoded) > len(text) - len(text.encode("ascii", "ignore"))


def _detect(sample: bytes) -> str:
    """UTF-8 unless most accents fail in it, or NULs or escapes show UTF-16 or ISO 2022. Then chardet is asked."""
    if 20 * sample.count(0) < len(sample):
        sample = sample.replace(b"\0", b" ")  # the stray NULs of fixed-width exports
        if b"\x1b$" not in sample and not _is_garbled(sample.decode(errors="replace"), "\ufffd"):
            return "utf-8"
    import chardet

    found = chardet.detect(sample, max_bytes=len(sample), prefer_superset=False)
    return found["encoding"].lower() if found["encoding"] and found["confidence"] >= _BELIEVED else "windows-1252"


def decode(data: bytes, declared: str) -> str:
    """Bytes from inside a file. Their encoding is detected unless browsers know the declared one, and it fits."""
    import webencodings

    known = webencodings.lookup(declared)
    if known and "ascii" not in declared:
        with suppress(UnicodeError):
            return data.decode("gb18030" if known.name == "gbk" else known.codec_info.name)
    return data.decode(_detect(data[:_SAMPLE_BYTES] or b" "), "replace")


def _is_binary(head: bytes, encoding: str) -> bool:
    """A file with NUL bytes may be UTF-16, or text with a stray one, so it is decoded to see."""
    if b"\0" not in head:
        return False
    text = head.decode(encoding or _detect(head), "replace")
    wide = len(text) <= len(head) // 2 and "\0" in text
    return wide or 20 * len(_NOT_TEXT.findall(text)) > len(text)


def read_side_file(path: str, encoding: str = "") -> str:
    """The text of a word list or another small file that goes with a corpus."""
    file = one_file(path)
    if Path(file.path).is_file() and not Path(file.path).stat().st_size:
        return ""
    try:
        source = Source(file, Report(), encoding)
        refuse_unsupported(source.head, source.suffix)
        return "".join(source.blocks())
    except UnreadableError as error:
        raise InputError(f"{file.name}: {error}") from None
