"""Parquet, read a slice at a time. Rows are numbered from 1 in place of lines."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.files.decode import Survey, opened
from wordkin.corpus.formats.nested import flatten
from wordkin.corpus.model.settings import Reading

if TYPE_CHECKING:
    import polars as pl


def records(surveyed: Survey, reading: Reading) -> Iterator[tuple[int, Mapping[str, str] | str]]:
    import polars as pl

    with _scan(surveyed) as table:
        batches = table.with_columns(
            (pl.selectors.date() | pl.selectors.datetime()).cast(pl.String, strict=False)
        ).collect_batches(chunk_size=5000)
        rows = (row for batch in batches for row in batch.iter_rows(named=True, buffer_size=16))
        for number, row in enumerate(rows, 1):
            yield number, flatten(row)


def text_size(surveyed: Survey) -> int:
    """The bytes of text once decompressed."""
    import polars as pl

    with _scan(surveyed) as table:
        sizes = table.select(pl.col(pl.String).str.len_bytes().cast(pl.Int64).sum()).collect(engine="streaming")
    return max(surveyed.size, sum(sizes.row(0)) if sizes.width else 0)


@contextmanager
def _scan(surveyed: Survey) -> Iterator["pl.LazyFrame"]:
    import polars as pl

    try:
        with opened(surveyed.file) as stream:
            yield pl.scan_parquet(stream)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, OverflowError):
        raise UnreadableError("the Parquet file is damaged or cut short") from None
