import pytest
from hypothesis import given
from hypothesis import strategies as st

from idiometry.extract.datasets.numbers import Unreadable, read_numbers


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "1,234,567.5"], [1234, 1234567.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1 234", "−2", ".5", "1e-3", "45%"], [1234, -2, 0.5, 0.001, 0.45]),
        (["", "NA", "NaN", "-"], [None] * 4),
    ],
)
def test_a_column_settles_its_own_convention(cells, values):
    assert read_numbers(cells) == values


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["7", "1,234"], "may be 1.234 or 1234"),
        (["2.5", "1,234"], "may be 1.234 or 1234"),
        (["2.5", "3,5"], "different decimal marks"),
        (["2", "about 3"], "not a number"),
        (["2", "inf"], "not a number"),
        (["2", "1e999"], "not a number"),
    ],
)
def test_a_doubtful_cell_is_not_guessed(cells, cause):
    first, second = read_numbers(cells)
    assert first == float(cells[0])
    assert cause in second.cause


def test_counts_are_whole():
    assert read_numbers(["25,000", "25.000"], whole=True) == [25000, 25000]
    assert read_numbers(["25.000", "1200.000"], whole=True) == [25, 1200]
    assert isinstance(read_numbers(["2.5"], whole=True)[0], Unreadable)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False)), st.sampled_from(".,"))
def test_numbers_come_back_under_either_decimal_mark(values, mark):
    values = [0.5, *values]
    assert read_numbers([repr(value).replace(".", mark) for value in values]) == values
