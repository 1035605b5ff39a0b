import pytest


@pytest.mark.parametrize("day_first", [None, True, False])
def test_a_two_digit_year_is_never_put_in_the_future(read, day_first):
    [document], faults = read([{"id": "a", "text": "a", "date": "6/6/64"}], day_first=day_first)
    assert (document.date, document.metadata) == (None, {"date_as_written": "6/6/64"})
    assert "could be in 1964 or 2064; write the year in full" in faults


@pytest.mark.parametrize(
    ("written", "date"),
    [("6/6/24", "2024-06-06"), ("9.11.89", "1989-11-09"), ("6/6/2064", "2064-06-06")],
)
def test_other_years_are_read(read, written, date):
    [document], faults = read([{"text": "a", "date": written}], day_first=True)
    assert (document.date, faults) == (date, "")


def test_a_century_is_not_supplied_silently(read, caplog):
    read([{"text": "a", "date": "6/6/14"}], day_first=True)
    assert "record 1: a two-digit year is read as one from 1969" in caplog.text
