"""One cursor for a list and the matrix beside it."""

from dataclasses import dataclass

import numpy as np

from wordkin.corpus.model.corpus import Array
from wordkin.engine.pipeline.matrices import Axis
from wordkin.tui.widgets.listing import PIN, Listing


@dataclass(frozen=True)
class Listed:
    """A list, with the vocabulary row or the document of each of its rows."""

    listing: Listing
    items: Array

    def row_of(self, item: int) -> int | None:
        found = np.flatnonzero(self.items == item)
        return int(found[0]) if len(found) else None


class SharedCursor:
    """Ties a list to one axis of a matrix. Places are those of the sheet."""

    def __init__(self, listed: Listed, axis: Axis, index: int, pin: int | None) -> None:
        self.listed, self.axis = listed, axis
        self.index = index  # 0 for the rows, 1 for the columns
        self.pin = pin if listed.listing.pinned and axis.kind == "word" else None
        self._seen: int | None = None

    def pull(self) -> int | None:
        """Where the list has moved to since the last call, if it has."""
        cursor = self.listed.listing.cursor
        if cursor == self._seen or cursor >= len(self.listed.items):
            return None
        self._seen = cursor
        item = self.pin if cursor == PIN else int(self.listed.items[cursor])
        return None if item is None else self.axis.place(item)

    def push(self, place: int) -> None:
        """Move the list to a place. It stays where it is if it has no such row."""
        item = self.axis.item(place)
        row = PIN if item == self.pin else self.listed.row_of(item)
        if row is not None:
            self.listed.listing.cursor = row
        self.pull()
