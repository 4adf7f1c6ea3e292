"""Parquet, read a slice at a time. Rows are numbered from 1 in place of lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from wordkin.corpus.base.errors import InputError, UnreadableError
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.base.process import Shared, switched_on
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.nested import flatten
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.settings import Reading

if TYPE_CHECKING:
    import polars as pl

_MOST_DAYS = 90_000_000  # from 1970; the calendar of polars ends soon after
_TICKS_A_DAY = {"ms": 86_400 * 10**3, "us": 86_400 * 10**6, "ns": 86_400 * 10**9}


def records(source: Source, reading: Reading) -> Iterator[Record]:
    import polars as pl

    with _scan(source) as table:
        expected = table.select(pl.len()).collect().item()
        kinds = table.collect_schema().items()
        printable = table.select(
            _printable(pl.nth(i), kind).alias(name) for i, (name, kind) in enumerate(kinds) if not _holds_interval(kind)
        )
        batches = printable.collect_batches(chunk_size=5000)
        number = 0
        rows = (row for batch in batches for row in batch.iter_rows(named=True, buffer_size=16))
        for number, row in enumerate(rows, 1):
            yield number, flatten(row)
    if number != expected:  # a failure inside polars can just end the batches
        message = N_(
            "{file}: only {read:,} of its {rows:,} rows can be read. Save it again with just the columns needed"
        )
        raise InputError(tr(message, file=source.file.name, read=number, rows=expected))


def _printable(column: "pl.Expr", kind: "pl.DataType") -> "pl.Expr":
    """Dates and times as text, at any depth. Neither polars nor Python can print all that a file can hold."""
    import polars as pl

    inner: Any = kind
    if kind == pl.Array:
        return _printable(column.arr.to_list(), pl.List(inner.inner))
    if kind == pl.Map:
        entries = pl.List(pl.Struct({"key": inner.key, "value": inner.value}))
        return _printable(column.map.entries(), entries).list.to_map()
    if kind == pl.List:
        return column.list.eval(_printable(pl.element(), inner.inner))
    if kind == pl.Struct:
        return column.struct.with_fields(
            _printable(pl.field(each.name), each.dtype).alias(each.name) for each in inner.fields
        )
    if kind == pl.Duration:
        return column.dt.to_string("polars")
    if kind not in (pl.Date, pl.Datetime):
        return column
    ticks = column.to_physical().cast(pl.Int64)
    most = min(_MOST_DAYS * (1 if kind == pl.Date else _TICKS_A_DAY[inner.time_unit]), 2**63 - 2)
    within = (
        pl.when(ticks.is_between(-most, most)).then(ticks).otherwise(0).cast(_with_known_zone(kind)).cast(pl.String)
    )
    return (
        pl.when(ticks > most)
        .then(pl.lit("infinity"))
        .when(ticks < -most)
        .then(pl.lit("-infinity"))
        .when(ticks.is_not_null())
        .then(within)
    )


def _with_known_zone(kind: Any) -> Any:
    """The same type, in UTC if polars does not know its zone."""
    import polars as pl

    try:
        pl.Series([0]).cast(kind).cast(pl.String)
    except pl.exceptions.ComputeError:
        return pl.Datetime(kind.time_unit, "UTC")
    return kind


def _holds_interval(kind: Any) -> bool:
    """polars names an INTERVAL as a struct, but cannot read its values."""
    import polars as pl

    if kind == pl.Struct:
        interval = pl.Struct({"months": pl.Int32, "days": pl.Int32, "nanoseconds": pl.Duration("ns")})
        return kind == interval or any(_holds_interval(each.dtype) for each in kind.fields)
    if kind == pl.Map:
        return _holds_interval(kind.key) or _holds_interval(kind.value)
    return kind in (pl.List, pl.Array) and _holds_interval(kind.inner)


def text_size(source: Source) -> int:
    """The bytes of text once decompressed."""
    import polars as pl

    with _scan(source) as table:
        sizes = table.select(pl.col(pl.String).str.len_bytes().cast(pl.Int64).sum()).collect(engine="streaming")
    return sum(sizes.row(0)) if sizes.width else 0


@contextmanager
def _lenient_polars() -> Iterator[None]:
    """Without these, one INTERVAL column or one zone such as +05:30 makes polars refuse the whole file."""
    import polars as pl

    with switched_on("POLARS_IMPORT_INTERVAL_AS_STRUCT", "POLARS_IGNORE_TIMEZONE_PARSE_ERROR"):
        pl.Config.reload_env_vars()
        yield
    pl.Config.reload_env_vars()


_LENIENT = Shared(_lenient_polars)


@contextmanager
def _scan(source: Source) -> Iterator["pl.LazyFrame"]:
    import polars as pl

    try:
        with _LENIENT, source.open() as stream:
            yield pl.scan_parquet(stream)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, OverflowError):
        raise UnreadableError(tr("the Parquet file is damaged or cut short")) from None


FORMATS = [
    TableFormat(
        name="parquet", suffixes=(".parquet",), magic=(b"PAR1\x15",), binary=True, text_size=text_size, read=records
    )
]
