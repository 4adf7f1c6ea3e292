"""Limits on input, each well above real use."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from wordkin.corpus.base.errors import LimitError
from wordkin.corpus.base.messages import N_, tr

ALWAYS_FITS = 1 << 30  # bytes of memory
FOR_A_TOKEN = 32  # bytes that an analysis of all tokens at once is taken to need
DIRECT_BYTES = 500_000_000  # of text opened without an index, after decompression
DIRECT_DOCUMENTS = 20_000_000  # or lines that are not blank, opened without an index
LINE_CHARACTERS = 500_000_000  # a line is held whole, even while indexing
TOKEN_CHARACTERS = 10_000
SPLIT_CHARACTERS = 100_000  # that one match of --split-at is sure to see
JSON_DEPTH = 100
MARKUP_DEPTH = 10_000  # old web pages leave a tag open on every line
XML_EXPANSION = 10  # characters of text for each byte of the file, once its entities are expanded
COUNT_CELLS = 100_000_000  # words times documents, of a long table of counts
ARCHIVE_DEPTH = 3
ARCHIVE_GROWTH = 100  # times its size, once an archive unpacks to more than DIRECT_BYTES


def memory() -> int:
    """The bytes that this process may use: the machine's, or those of its container if that has fewer."""
    most = 16 << 30  # where the system does not tell
    if sys.platform != "win32":
        most = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    try:
        groups = [line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines()]
    except (OSError, ValueError):
        return most
    for _, kind, group in groups:
        with suppress(OSError, ValueError):
            name = "memory.limit_in_bytes" if kind else "memory.max"
            most = min(most, int(Path(f"/sys/fs/cgroup/{kind}{group}/{name}").read_text()))
    return most


def fits(size: int) -> bool:
    return size <= ALWAYS_FITS or size <= memory()


def need_memory(size: int) -> None:
    """Refuse work that would take about so many bytes, if they are not there."""
    if not fits(size):
        message = N_(
            "This needs about {needed:.0f} GB of memory for so much text, and there are {there:.0f}. "
            "It would work on a selection of at most {share:.0%} of the text, made with --where or --group"
        )
        raise LimitError(tr(message, needed=size / 1e9, there=memory() / 1e9, share=memory() / size))
