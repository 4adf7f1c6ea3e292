"""What was assigned to groups, and so what a test of a difference between groups has to shuffle.

The sentences of one file share its topic and its author. Shuffling them apart would find differences everywhere.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordkin.corpus import Corpus
from wordkin.corpus.base import progress
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array

UnitKind = Literal["file", "row"]
SHUFFLES = 999
_MANY = 100_000  # units, beyond which fewer shuffles keep the time and the memory down
_FEWER = 199
_STEP = 4096  # units whose labels are unpacked at a time


@dataclass(frozen=True)
class Units:
    kind: UnitKind
    of_document: Array  # the number of each document's unit
    groups: Array  # the number of each unit's group

    def __len__(self) -> int:
        return len(self.groups)


def assigned_units(corpus: Corpus) -> Units:
    """Whole files if each lies in one group, and otherwise rows, however many documents either was cut into."""
    files, groups = corpus.arrays["document_file"].astype(np.int64), corpus.arrays["document_group"]
    kind: UnitKind = "row"
    if corpus.table is not None:
        keys = np.arange(len(corpus))
    elif len(np.unique(files * len(corpus.groups) + groups)) == len(np.unique(files)):
        kind, keys = "file", files
    else:
        lines = corpus.arrays["passage_line"][corpus.arrays["document_passages"][:-1]]
        keys = np.r_[0, np.cumsum((np.diff(files) != 0) | (np.diff(lines) != 0) | (np.diff(groups) != 0))]
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return Units(kind, numbers, groups[firsts])


@dataclass(frozen=True)
class Shuffles:
    """Which units fall in the group, each time that the labels are dealt out again."""

    count: int
    bits: Array  # unit × shuffle, packed

    def sums(self, units: Array, values: Array) -> Array:
        """For each shuffle, the sum of the values of those of these units that fall in the group."""
        total = np.zeros(self.count)
        for at in range(0, len(units), _STEP):
            inside = np.unpackbits(self.bits[units[at : at + _STEP]], axis=1, count=self.count, bitorder="little")
            total += np.einsum("u,us->s", values[at : at + _STEP], inside)
        return total


def shuffle(units: int, inside: int) -> Shuffles:
    """Put `inside` of the units in the group at random, many times over. The seed is fixed."""
    count = SHUFFLES if units <= _MANY else _FEWER
    random = np.random.default_rng(0)
    bits = np.zeros((-(-count // 8), units), np.uint8)
    for number in range(count):
        progress.report(tr("shuffling the groups"), number, count)
        bits[number // 8, random.choice(units, inside, replace=False, shuffle=False)] |= 1 << number % 8
    return Shuffles(count, np.ascontiguousarray(bits.T))
