"""Many lines as passages, found in their bytes. A string for each line would cost as much as tokenising it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np

from wordkin.corpus.ingest.runs import encoded
from wordkin.corpus.model.corpus import Array
from wordkin.corpus.text.passages import PIECE, Passages, WholeLines, pieces_of

# In UTF-8, all white space beyond ASCII starts with one of four bytes.
_MAY_START_SPACE = np.array([byte in b"\xc2\xe1\xe2\xe3" or chr(byte).isspace() for byte in range(256)])
_MAY_END_SPACE = np.array([byte > 127 or chr(byte).isspace() for byte in range(256)])


@dataclass(frozen=True)
class Placed:
    """Of each passage: its line, whether it starts a document, and its file. Of each such document: the rest."""

    lines: Array
    starts: Array
    files: Array
    groups: list[str]
    names: list[str]
    rows: list[str]


@dataclass(frozen=True)
class Joined(Placed):
    """The passages of some batches, in UTF-8 and with a line end after each."""

    data: bytes
    ends: Array  # where those stand


def join_passages(batches: Sequence[Passages]) -> Joined:
    data, ends = encoded(list(chain.from_iterable(batch.texts for batch in batches)))
    return Joined(
        data=data,
        ends=ends,
        lines=np.fromiter(chain.from_iterable(batch.lines for batch in batches), np.int64, len(ends)),
        starts=np.fromiter(chain.from_iterable(batch.starts for batch in batches), bool, len(ends)),
        files=np.repeat([batch.file for batch in batches], [len(batch.texts) for batch in batches]),
        groups=list(chain.from_iterable(batch.groups for batch in batches)),
        names=list(chain.from_iterable(batch.names for batch in batches)),
        rows=list(chain.from_iterable(batch.rows or [""] * len(batch.names) for batch in batches)),
    )


def join_lines(batches: Sequence[WholeLines]) -> Joined:
    """A blank line stays a passage. It has no words and starts no document, so it is dropped later."""
    parts = [batch.text.encode() for batch in batches]
    data = b"".join(parts)
    values = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(values == ord("\n"))
    begins = np.r_[0, ends[:-1] + 1]
    firsts = np.searchsorted(begins, list(accumulate(map(len, parts), initial=0)))  # of each batch's lines
    owners = np.repeat(np.arange(len(batches)), np.diff(firsts))
    lines = np.arange(len(ends)) + (np.array([batch.first for batch in batches]) - firsts[:-1])[owners]

    def line(at: int) -> str:
        return data[begins[at] : ends[at]].decode()

    starts = np.array([batch.each_starts for batch in batches])[owners] & (ends > begins)
    may_be_blank = np.flatnonzero(starts & _MAY_START_SPACE[values[begins]] & _MAY_END_SPACE[values[ends - 1]])
    starts[[at for at in may_be_blank.tolist() if line(at).isspace()]] = False
    starts[firsts[:-1][[batch.opens for batch in batches]]] = True
    groups = np.array([batch.group for batch in batches], object)[owners[starts]].tolist()
    files = np.array([batch.file for batch in batches])[owners]

    cuts = [  # inside the long lines
        begins[at] + size
        for at in np.flatnonzero(ends - begins > PIECE).tolist()
        for size in list(accumulate(len(piece.encode()) for piece in pieces_of(line(at))))[:-1]
    ]
    if cuts:
        data = b"\n".join(data[start:stop] for start, stop in zip([0, *cuts], [*cuts, len(data)], strict=True))
        of_line = np.searchsorted(ends, cuts)
        ends = np.insert(ends, of_line, cuts)
        ends += np.searchsorted(cuts, ends)
        lines, files = (np.insert(each, of_line, each[of_line]) for each in (lines, files))
        starts = np.insert(starts, of_line + 1, False)
    nothing = [""] * len(groups)
    return Joined(
        data=data, ends=ends, lines=lines, starts=starts, files=files, groups=groups, names=nothing, rows=nothing
    )


def chained(parts: list[Joined]) -> Joined:
    if len(parts) == 1:
        return parts[0]
    before = accumulate((len(part.data) for part in parts), initial=0)
    return Joined(
        data=b"".join(part.data for part in parts),
        ends=np.concatenate([part.ends + size for part, size in zip(parts, before, strict=False)]),
        lines=np.concatenate([part.lines for part in parts]),
        starts=np.concatenate([part.starts for part in parts]),
        files=np.concatenate([part.files for part in parts]),
        groups=[group for part in parts for group in part.groups],
        names=[name for part in parts for name in part.names],
        rows=[row for part in parts for row in part.rows],
    )
