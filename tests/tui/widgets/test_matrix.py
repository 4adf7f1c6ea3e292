import pytest

from wordkin.tui.widgets.digits import compact


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (9_999, "9999"),
        (10_000, "10k"),
        (-12_345, "-12k"),
        (999_499, "999k"),
        (999_501, "1M"),
        (34_000_000, "34M"),
        (5_000_000_000, "5G"),
        (7_000_000_000_000, "7T"),
    ],
)
def test_a_large_count_takes_the_prefix_of_its_size(value, shown):
    assert compact(value, whole=True) == shown


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.0004, "4e-4"),
        (1e-17, "≈0"),
        (0.0042, ".004"),
        (0.1234, ".123"),
        (-0.5, "-.500"),
        (0.9996, "1.00"),
        (3, "3.00"),
        (9.996, "10.0"),
        (99.96, "100"),
    ],
)
def test_a_weight_keeps_the_digits_that_fit_in_four_cells(value, shown):
    assert compact(value, whole=False) == shown


@pytest.mark.parametrize(("value", "shown"), [(0.0056, ".0056"), (0.000472, ".00047"), (0.0000472, "4.7e-5")])
def test_a_small_weight_keeps_two_digits_where_there_is_room(value, shown):
    assert compact(value, whole=False, room=6) == shown
