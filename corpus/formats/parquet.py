"""Parquet, read a slice at a time. Rows are numbered from 1 in place of lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.nested import flatten
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.settings import Reading

if TYPE_CHECKING:
    import polars as pl


def records(source: Source, reading: Reading) -> Iterator[Record]:
    import polars as pl

    with _scan(source) as table:
        batches = table.with_columns(
            (pl.selectors.date() | pl.selectors.datetime()).cast(pl.String, strict=False)
        ).collect_batches(chunk_size=5000)
        rows = (row for batch in batches for row in batch.iter_rows(named=True, buffer_size=16))
        for number, row in enumerate(rows, 1):
            yield number, flatten(row)


def text_size(source: Source) -> int:
    """The bytes of text once decompressed."""
    import polars as pl

    with _scan(source) as table:
        sizes = table.select(pl.col(pl.String).str.len_bytes().cast(pl.Int64).sum()).collect(engine="streaming")
    return sum(sizes.row(0)) if sizes.width else 0


@contextmanager
def _scan(source: Source) -> Iterator["pl.LazyFrame"]:
    import polars as pl

    try:
        with source.open() as stream:
            yield pl.scan_parquet(stream)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, OverflowError):
        raise UnreadableError(tr("the Parquet file is damaged or cut short")) from None


FORMATS = [
    TableFormat(
        name="parquet", suffixes=(".parquet",), magic=(b"PAR1\x15",), binary=True, text_size=text_size, read=records
    )
]
