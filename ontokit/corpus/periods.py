"""An event's time: a day, a month, a year, or two of those as `first/last` (ISO 8601)."""

import re
from calendar import monthrange
from datetime import date
from functools import lru_cache

_PART = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


@lru_cache(maxsize=4096)
def bounds(time: str) -> tuple[str, str] | None:
    """The first and the last day of a time, or None if it is no such time.

    >>> bounds("2023/2024-02")
    ('2023-01-01', '2024-02-29')
    """
    start, slash, end = time.partition("/")
    first, last = _days(start), _days(end if slash else start)
    if not first or not last or first[0] > last[1]:
        return None
    return first[0].isoformat(), last[1].isoformat()


def _days(part: str) -> tuple[date, date] | None:
    if not (found := _PART.fullmatch(part)):
        return None
    year, month, day = found.groups()
    try:
        first = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        return None
    last_month = first.month if month else 12
    last_day = first.day if day else monthrange(first.year, last_month)[1]
    return first, date(first.year, last_month, last_day)
