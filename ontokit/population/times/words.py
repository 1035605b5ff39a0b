"""The English words that time expressions are made of, and what each stands for."""

from typing import NamedTuple


class Pointer(NamedTuple):
    """A word that points at a time from another one, as "last" does."""

    name: str  # its plainest synonym
    steps: int
    from_story: bool


def _numbered(words: str, first: int = 1) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), first)}


FULL_MONTHS = _numbered(
    "january february march april may june july august september october november december"
)
MONTHS = FULL_MONTHS | {name[:3]: number for name, number in FULL_MONTHS.items()} | {"sept": 9}
WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday", 0)
DAY_PARTS = ("morning", "afternoon", "evening", "night")
# The first month of each, north of the equator.
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "christmas": (12, 25),
    "boxing day": (12, 26),
    "new year's eve": (12, 31),
    "new year's day": (1, 1),
    "halloween": (10, 31),
}
NEAR_DAYS = {
    "day before yesterday": -2,
    "yesterday": -1,
    "today": 0,
    "tonight": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
# Each is so many of a unit that the calendar can count in.
UNITS = {unit: (unit, 1) for unit in ("day", "week", "month", "quarter", "year")}
UNITS |= {"night": ("day", 1), "fortnight": ("week", 2), "decade": ("year", 10)}

ORDINALS = _numbered("first second third fourth") | _numbered("1st 2nd 3rd 4th") | {"final": 4}

POINTERS = {
    **dict.fromkeys(["last", "this past"], Pointer("last", -1, False)),
    **dict.fromkeys(["this", "the current"], Pointer("this", 0, False)),
    **dict.fromkeys(["next", "this coming", "the coming"], Pointer("next", 1, False)),
    **dict.fromkeys(["that", "that same", "the same"], Pointer("that", 0, True)),
    **dict.fromkeys(["the previous", "the preceding", "the prior"], Pointer("previous", -1, True)),
    **dict.fromkeys(["the following", "the next"], Pointer("following", 1, True)),
}
