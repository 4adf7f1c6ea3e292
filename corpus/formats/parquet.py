"""Parquet, read a slice at a time. Rows are numbered from 1 in place of lines."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.nested import flatten
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.settings import Reading

_ROWS = 256  # at a time; a row may hold a whole book


def records(source: Source, reading: Reading) -> Iterator[Record]:
    number = 0
    for batch in _batches(source):
        named = zip(batch.column_names, batch.columns, strict=True)
        # The library cannot give the values of an INTERVAL, at any depth.
        columns = {name: _values(column) for name, column in named if "Interval(" not in repr(column.type)}
        for row in zip(*columns.values(), strict=True):
            number += 1
            yield number, flatten(dict(zip(columns, row, strict=True)))


def _values(column: Any) -> list[Any]:
    """A file can hold dates beyond Python's calendar."""
    from arro3.core import DataType

    try:
        values = list(column.to_pylist())
    except (ValueError, OverflowError, KeyError):
        values = list(map(_value, column))
    if None in values and (DataType.is_date(column.type) or DataType.is_timestamp(column.type)):
        for at, ticks in enumerate(column.cast(DataType.int64()).to_pylist()):
            if values[at] is None and ticks is not None:
                values[at] = "infinity" if ticks > 0 else "-infinity"
    return values


def _value(scalar: Any) -> Any:
    with suppress(ValueError, OverflowError, KeyError):
        return scalar.as_py()
    return None


def text_size(source: Source) -> int:
    """The bytes of text once decompressed, counted until they are too many."""
    size = 0
    for batch in _batches(source):
        size += sum(column.nbytes for column in batch.columns if "Utf8" in repr(column.type))
        if size > source.room:
            break
    return size


def _batches(source: Source) -> Iterator[Any]:
    from arro3.io import read_parquet

    with source.open() as stream:
        try:
            stream.seek(max(0, stream.seek(0, io.SEEK_END) - 4))
            if stream.read() != b"PAR1":  # the library would print a panic of its own
                raise EOFError
            stream.seek(0)
            yield from read_parquet(stream, batch_size=_ROWS)
        except BaseException as error:
            if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
                raise
            raise UnreadableError(tr("the Parquet file is damaged or cut short")) from None


FORMATS = [
    TableFormat(
        name="parquet", suffixes=(".parquet",), magic=(b"PAR1\x15",), binary=True, text_size=text_size, read=records
    )
]
