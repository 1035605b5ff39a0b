"""Dates as people write them, in ISO 8601 and no more precise than they were written."""

import re
from datetime import UTC, datetime
from functools import lru_cache, partial

_FULL_YEAR = re.compile(r"\d{4}")
_EPOCH = re.compile(r"(\d{9,10})(\d{3})?")


@lru_cache(maxsize=4096)
def iso_date(written: str) -> str:
    """`1 May 2024` gives `2024-05-01`, and `May 2024` gives `2024-05`. Nothing is guessed."""
    from dateutil import parser

    if epoch := _EPOCH.fullmatch(written):
        return datetime.fromtimestamp(int(epoch[1]), UTC).date().isoformat()
    # A part that the two defaults fill differently was not written.
    early, late = datetime(2000, 1, 1), datetime(2004, 3, 3)
    parse = partial(parser.parse, written, ignoretz=True)
    try:
        first, filled = parse(default=early), parse(default=late)
        swapped = parse(default=late, dayfirst=not _FULL_YEAR.match(written))
    except (ValueError, OverflowError):
        raise ValueError(f"{written!r} is not a date; write it as YYYY-MM-DD") from None
    if f"{first.year:04}" not in written or first.year != filled.year:
        raise ValueError(f"the date {written!r} has no four-digit year; write it as YYYY-MM-DD")
    if swapped != filled:
        raise ValueError(
            f"the date {written!r} could be {filled.date()} or {swapped.date()}; "
            "write it as YYYY-MM-DD"
        )
    length = 4 if first.month != filled.month else 7 if first.day != filled.day else 10
    return first.date().isoformat()[:length]
