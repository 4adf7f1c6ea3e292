import polars as pl
import pytest
from reference import INPUTS, documents_of
from sample_files import EXPECTED, ROWS, skips

from wordkin.corpus import InputError, load


def test_parquet(tmp_path, capfd):
    rows = pl.DataFrame([*ROWS, {"id": 5, "team": "app", "Text": None}])
    rows.with_columns(due=pl.lit(3_000_000).cast(pl.Date)).write_parquet(path := tmp_path / "rows.parquet")
    corpus = load(path, id_column="ID", group_column="team")
    assert (documents_of(corpus), corpus.title(1), skips(corpus)) == (EXPECTED, "2", [(5, "empty row")])
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged or cut short"):
        load(path)
    assert not capfd.readouterr().err


def test_an_infinite_date_loses_no_row(tmp_path):
    days = pl.Series([1] * 5997 + [None, -(2**31) + 1, 2**31 - 1], dtype=pl.Int32).cast(pl.Date)
    rows = pl.DataFrame({"text": "a cat", "due": days, "at": pl.Series([2**63 - 1] * 6000).cast(pl.Datetime("us"))})
    rows.with_columns(many=pl.concat_list("due"), both=pl.struct("due", "at")).write_parquet(tmp_path / "a.parquet")
    corpus = load(tmp_path / "a.parquet", group_column="due")
    assert (len(corpus), corpus.groups) == (6000, ["1970-01-02", "(none)", "-infinity", "infinity"])


def test_an_infinite_date_in_a_map_loses_no_row(tmp_path):
    days = pl.Series([{"due": 1}, {"due": 2**31 - 1}, None], dtype=pl.Map(pl.String, pl.Int32))
    rows = pl.DataFrame({"text": "a cat", "dates": days.cast(pl.Map(pl.String, pl.Date))})
    rows.write_parquet(tmp_path / "a.parquet")
    corpus = load(tmp_path / "a.parquet", group_column="dates.due")
    assert (len(corpus), corpus.groups) == (3, ["1970-01-02", "(none)"])


@pytest.mark.parametrize("name", ["zone.parquet", "interval.parquet"])
def test_a_column_of_an_unusual_type_does_not_hide_the_text(name):
    assert documents_of(load(INPUTS / name)) == [["the", "cat", "sat"], ["a", "dog", "ran"]]


def test_damage_in_the_middle_is_no_traceback(tmp_path):
    rows = pl.DataFrame({"text": [f"row {number}" for number in range(5000)]})
    rows.write_parquet(path := tmp_path / "a.parquet")
    data = path.read_bytes()
    path.write_bytes(data[:10] + bytes(200) + data[210:])
    with pytest.raises(InputError, match="damaged or cut short"):
        load(path)
