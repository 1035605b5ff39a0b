"""What a time expression says, before anything is known of its document."""

from typing import NamedTuple


class Shift(NamedTuple):
    """ "Last month" or "two days later": so many units from another time."""

    unit: str
    steps: int
    from_story: bool = False  # It counts from the story's last date, not from the document's.
    spanning: bool = False  # It takes in the time between, as "the past three weeks" does.


class Named(NamedTuple):
    """A time that the calendar names, such as "March 5" or "last summer". Its year may be open."""

    year: int | Shift | None = None
    month: int | None = None
    day: int | None = None
    length: int = 1  # in months if it has a month, and otherwise in years
    pointer: str | None = None  # "last", "this", "next", "that", "previous" or "following"


class Weekday(NamedTuple):
    number: int  # Monday is 0.
    pointer: str | None = None


class Weekend(NamedTuple):
    pointer: str | None = None


class Clock(NamedTuple):
    """A time of day, which leaves the day to its context."""


class Range(NamedTuple):
    first: "Meaning"
    last: "Meaning"


# None is the meaning of a time that has no date here, such as "years ago".
Meaning = Shift | Named | Weekday | Weekend | Clock | Range | None


class Expression(NamedTuple):
    start: int
    end: int
    meaning: Meaning
