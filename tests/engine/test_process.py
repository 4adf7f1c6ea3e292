"""A library call leaves the process as it found it."""

import csv
import logging
import os

from reference import INPUTS
from threadpoolctl import threadpool_info, threadpool_limits

from wordkin import engine
from wordkin.corpus import load
from wordkin.engine.blocks.svd import ONE_BLAS_THREAD


def test_reading_and_drawing_change_no_limit_variable_or_logger(write, pets, tmp_path):
    def state():
        return csv.field_size_limit(), dict(os.environ), logging.getLogger("matplotlib").level

    before = state()
    assert load(write("long.csv", "id,text\n1," + "word " * 40_000)).size == 40_000
    load(INPUTS / "interval.parquet")
    engine.figure(engine.matrix(pets, "bow"), tmp_path / "a.svg")
    assert state() == before
    assert csv.field_size_limit() == 131_072 and "POLARS_IMPORT_INTERVAL_AS_STRUCT" not in os.environ


def test_two_svds_that_overlap_give_the_threads_back():
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        ONE_BLAS_THREAD.__enter__()
        with ONE_BLAS_THREAD:
            ONE_BLAS_THREAD.__exit__()
            assert threads() == {1}
        assert threads() == {2}
