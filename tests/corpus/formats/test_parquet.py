import polars as pl
import pytest
from reference import documents_of
from sample_files import EXPECTED, ROWS, skips

from wordkin.corpus import InputError, load


def test_parquet(tmp_path):
    rows = pl.DataFrame([*ROWS, {"id": 5, "team": "app", "Text": None}])
    rows.with_columns(due=pl.lit(3_000_000).cast(pl.Date)).write_parquet(path := tmp_path / "rows.parquet")
    corpus = load(path, id_column="ID", group_column="team")
    assert (documents_of(corpus), corpus.title(1), skips(corpus)) == (EXPECTED, "2", [(5, "empty row")])
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged or cut short"):
        load(path)
