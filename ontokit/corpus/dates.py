"""Dates as people write them, in ISO 8601 and no more precise than they were written."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache, partial

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?!\d)")
_YEAR_FIRST = re.compile(r"\d{4}")
_NUMERIC = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d|\d{4})\b")
# Seconds, or their thousandths and smaller parts, but not 202405011230.
_EPOCH = re.compile(r"(?!19|20)(\d{9,10})(\d{3}){0,3}(\.\d+)?")
_SERIAL = re.compile(r"\d{5}([.,]\d+)?")
_NO_DATE = frozenset({"n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "-", "\\n"})


class AmbiguousDate(ValueError):
    """A date that `day_first` would settle."""


@lru_cache(maxsize=4096)
def iso_date(written: str, day_first: bool | None = None) -> str | None:
    """`1 May 2024` gives `2024-05-01`, and `May 2024` gives `2024-05`. Nothing is guessed."""
    if written.lower() in _NO_DATE:
        return None
    if epoch := _EPOCH.fullmatch(written):
        return datetime.fromtimestamp(int(epoch[1]), UTC).date().isoformat()
    if _SERIAL.fullmatch(written):
        raise ValueError(
            f"the date {written!r} looks like a spreadsheet's count of days; "
            "format the column as dates and save it again"
        )
    if _ISO.match(written):
        with suppress(ValueError):
            return date.fromisoformat(written[:10]).isoformat()
    else:
        numbers = _NUMERIC.match(written)
        if found := _numeric(numbers, day_first) if numbers else _worded(written):
            return found
    raise ValueError(f"{written[:60]!r} is not a date; write it as YYYY-MM-DD")


def has_short_year(written: str) -> bool:
    """Whether the century of a date was left to `iso_date`."""
    numbers = _NUMERIC.match(written)
    return bool(numbers and len(numbers[3]) == 2)


def _numeric(numbers: re.Match[str], day_first: bool | None) -> str | None:
    written, year = numbers.string, numbers[3]
    readings = {}
    for first, order in (True, "%d %m"), (False, "%m %d"):
        with suppress(ValueError):
            pattern = f"{order} {'%Y' if len(year) == 4 else '%y'}"
            readings[first] = datetime.strptime(" ".join(numbers.groups()), pattern).date()
    if not readings:
        return None
    # `%y` puts 00 to 68 in this century, but no document is from a year that has yet to come.
    if len(year) == 2 and next(iter(readings.values())).year > date.today().year:
        raise ValueError(
            f"the date {written!r} could be in 19{year} or 20{year}; write the year in full"
        )
    if day_first is not None:
        if day_first not in readings:
            raise ValueError(f"the date {written!r} is not {'day' if day_first else 'month'}-first")
        return readings[day_first].isoformat()
    options = sorted(set(map(str, readings.values())))
    if len(options) == 1 and len(year) == 4:
        return options[0]
    doubt = f"could be {' or '.join(options)}" if len(year) == 4 else "has no four-digit year"
    raise AmbiguousDate(f"the date {written!r} {doubt}; give --day-first or --month-first")


def _worded(written: str) -> str | None:
    from dateutil import parser

    # A part that the two defaults fill differently was not written.
    early, late = datetime(2000, 1, 1), datetime(2004, 3, 3)
    parse = partial(parser.parse, written[:100], ignoretz=True)
    try:
        first, filled = parse(default=early), parse(default=late)
        swapped = parse(default=late, dayfirst=not _YEAR_FIRST.match(written))
    except (ValueError, OverflowError):
        return None
    if f"{first.year:04}" not in written or first.year != filled.year:
        raise ValueError(f"the date {written!r} has no four-digit year; write it as YYYY-MM-DD")
    length = 4 if first.month != filled.month else 7 if first.day != filled.day else 10
    return first.date().isoformat()[:length] if swapped == filled else None
