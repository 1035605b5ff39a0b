"""Stretches of the calendar, and arithmetic on them."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple

from ontokit.corpus.periods import bounds

# A precision is the length of an ISO 8601 value.
YEAR, MONTH, DAY = 4, 7, 10
_MONTHS_IN = {"month": 1, "quarter": 3}
_YEARS_IN = {"year": 1, "decade": 10, "century": 100}


class Period(NamedTuple):
    """The days from `first` to `last`, both included. `str` gives the form of `Event.time`."""

    first: date
    last: date
    precision: int = DAY

    def __str__(self) -> str:
        first, last = (day.isoformat()[: self.precision] for day in (self.first, self.last))
        return first if first == last else f"{first}/{last}"

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def gap(self, other: "Period") -> int:
        """How many days this lies after `other`: negative if before it, and 0 if they overlap."""
        return max((self.first - other.last).days, 0) + min((self.last - other.first).days, 0)

    def through(self, other: "Period") -> "Period":
        return Period(self.first, other.last, min(self.precision, other.precision))


def parse(value: str | None) -> Period | None:
    """The period of a document's date or of an event's time."""
    if not value or not (ends := bounds(value)):
        return None
    first, last = map(date.fromisoformat, ends)
    return Period(first, last, max(map(len, value.split("/"))))


def named(year: int, month: int | None = None, day: int | None = None) -> Period:
    if month is None:
        return years(year, 1)
    if day is None:
        return months(year, month, 1)
    return Period(date(year, month, day), date(year, month, day))


def years(first: int, count: int) -> Period:
    return Period(date(first, 1, 1), date(first + count - 1, 12, 31), YEAR)


def months(year: int, first: int, count: int) -> Period:
    last_year, last = divmod(12 * year + first + count - 2, 12)
    end = date(last_year, last + 1, monthrange(last_year, last + 1)[1])
    return Period(date(year, first, 1), end, MONTH)


def shifted(day: date, unit: str, count: int) -> Period:
    """The whole unit, from a day to a century, that is `count` such units from `day`."""
    if unit == "day":
        return Period(day + timedelta(count), day + timedelta(count))
    if unit in ("week", "weekend"):
        monday = day + timedelta(7 * count - day.weekday())
        return Period(monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6))
    if length := _YEARS_IN.get(unit):
        return years((day.year // length + count) * length, length)
    length = _MONTHS_IN[unit]
    year, month = divmod(((12 * day.year + day.month - 1) // length + count) * length, 12)
    return months(year, month + 1, length)
