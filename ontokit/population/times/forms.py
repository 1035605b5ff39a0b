"""The ways in which English writes a time. Patterns match text in lower case."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import NamedTuple

from ontokit.corpus.dates import iso_date
from ontokit.population.times import words
from ontokit.population.times.meanings import Clock, Meaning, Named, Range, Shift, Weekday, Weekend
from ontokit.population.times.patterns import (
    COUNT,
    DAY,
    DAY_PART,
    EDGE,
    MONTH,
    OF_YEAR,
    ON,
    POINTER,
    TO,
    UNIT_WORDS,
    UNTIL,
    WEEKDAY,
    YEAR,
    Match,
    any_of,
    count_in,
    pointer_of,
    year_of,
)

Reader = Callable[[Match], Meaning]


class WrittenForm(NamedTuple):
    cues: tuple[str, ...]  # Every match has one of these words.
    pattern: str
    read: Reader


FORMS: list[WrittenForm] = []
# These stand for a kind of cue: 1998 or 1990s, and 9pm or 9 p.m.
DIGITS, HOUR = "<digits>", "<hour>"


def _form(cues: Iterable[str], pattern: str) -> Callable[[Reader], Reader]:
    def register(read: Reader) -> Reader:
        FORMS.append(WrittenForm(tuple(cues), pattern, read))
        return read

    return register


@_form(
    [*words.MONTHS, *words.WEEKDAYS],
    rf"{ON}{MONTH} (?:the )?{DAY}(?:{TO}{UNTIL}(?! (?:{any_of(words.MONTHS)})\b))?{OF_YEAR}",
)
@_form([*words.MONTHS, *words.WEEKDAYS], rf"{ON}{DAY}(?:{TO}{UNTIL})? (?:of )?{MONTH}{OF_YEAR}")
def _day(found: Match) -> Meaning:
    first = Named(year_of(found), words.MONTHS[found["month"]], int(found["day"]))
    if found["until"] and int(found["until"]) > int(found["day"]):
        return Range(first, first._replace(day=int(found["until"])))
    return first


@_form(words.MONTHS, rf"(?:{POINTER} )?{EDGE}{MONTH}{OF_YEAR}")
def _month(found: Match) -> Meaning:
    return Named(year_of(found), words.MONTHS[found["month"]], pointer=pointer_of(found))


@_form([DIGITS], r"\d{4}([-/.])\d\d?\1\d\d?|\d\d? ?([/.-]) ?\d\d? ?\2 ?\d{4}")
def _numeric(found: Match) -> Meaning:
    try:
        year, month, day = map(int, (iso_date(found[0].replace(" ", "")) or "").split("-"))
    except ValueError:  # 4/11/2007 may be in April or in November.
        return None
    return Named(year, month, day)


@_form([DIGITS], rf"{EDGE}{YEAR}(?:(?: ?[-–] ?|/)(?P<until>\d\d|\d{{4}})\b(?!-\d))?")
def _years(found: Match) -> Meaning:
    first, until = found["year"], found["until"] or found["year"]
    return Named(int(first), length=max(1, int(first[: -len(until)] + until) - int(first) + 1))


@_form([DIGITS], rf"{EDGE}(?P<year>(?:1\d|20)\d0)'?s")
def _decade(found: Match) -> Meaning:
    first = int(found["year"])
    return Named(first, length=100 if first % 100 == 0 and first < 2000 else 10)


@_form([DIGITS], r"the (?:(?:early|late|mid)[- ])?'(?P<tens>[3-9]0)s")
def _short_decade(found: Match) -> Meaning:
    return Named(1900 + int(found["tens"]), length=10)


@_form(["century"], r"(?P<nth>1?\d|2[01])(?:st|nd|rd|th)[- ]century(?! bc)")
def _century(found: Match) -> Meaning:
    return Named(max(1, 100 * int(found["nth"]) - 100), length=100)


@_form(["bc", "bce", "ad"], r"(?P<year>\d{1,4}) (?P<era>bce?|ad(?![ -][a-z]))")
def _year_of_era(found: Match) -> Meaning:
    # A year BC is negative, and so has no value: ISO 8601 dates here begin with the year 1.
    return Named(int(found["year"]) * (1 if found["era"] == "ad" else -1))


@_form(
    ["quarter", "half"],
    rf"(?P<nth>{any_of(words.ORDINALS)}|last(?= \w+ of))[- ](?P<part>quarter|half){OF_YEAR}",
)
@_form(["q1", "q2", "q3", "q4"], rf"(?P<part>q)(?P<nth>[1-4]){OF_YEAR}")
def _part_of_year(found: Match) -> Meaning:
    length, nth = 6 if found["part"] == "half" else 3, found["nth"]
    number = min(int(nth) if nth.isdigit() else words.ORDINALS.get(nth, 4), 12 // length)
    return Named(year_of(found), 1 + length * (number - 1), length=length)


@_form(words.SEASONS, rf"(?:{POINTER} )?{EDGE}(?P<season>{any_of(words.SEASONS)}){OF_YEAR}")
def _season(found: Match) -> Meaning:
    return Named(
        year_of(found), words.SEASONS[found["season"]], length=3, pointer=pointer_of(found)
    )


@_form(
    ["christmas", "boxing", "year", "halloween"],
    rf"(?:{POINTER} )?(?P<holiday>{any_of(words.HOLIDAYS)}){OF_YEAR}",
)
def _holiday(found: Match) -> Meaning:
    return Named(year_of(found), *words.HOLIDAYS[found["holiday"]], pointer=pointer_of(found))


@_form(
    words.WEEKDAYS,
    rf"(?:{POINTER} )?(?P<name>{WEEKDAY})(?: (?:{DAY_PART}))?"
    r"(?:,? (?:of )?(?P<week>(?:last|next) week))?",
)
def _weekday(found: Match) -> Meaning:
    return Weekday(words.WEEKDAYS[found["name"]], found["week"] or pointer_of(found))


@_form(["weekend"], rf"(?:{POINTER}|the(?: past)?) weekend")
def _weekend(found: Match) -> Meaning:
    return Weekend(pointer_of(found))


@_form(
    [name.split()[0] for name in words.NEAR_DAYS],
    rf"(?P<name>{any_of(words.NEAR_DAYS)})(?: (?:{DAY_PART}))?",
)
def _near_day(found: Match) -> Meaning:
    return Shift("day", words.NEAR_DAYS[found["name"]])


@_form(
    [*words.UNITS, *words.DAY_PARTS, "century"],
    rf"(?<!the )(?<!his )(?<!her )(?<!its )(?<!their )(?<!'s ){POINTER} "
    rf"(?:(?P<unit>day|week|month|quarter|year|decade|century)|{DAY_PART})"
    r"(?!-(?:long|old|round)| (?:last year|a year|in \d{4}))",
)
def _pointed(found: Match) -> Meaning:
    pointer = words.POINTERS[found["pointer"]]
    return Shift(found["unit"] or "day", pointer.steps, pointer.from_story)


@_form(
    ["day", "week", "month", "year"],
    r"(?:(?:earlier|later|early|late) in|(?:end|start|beginning|middle|rest|course) of) "
    r"the (?P<unit>day|week|month|year)(?! of\b)",
)
@_form(["year"], r"(?:the )?(?P<unit>year)(?:'s)?[- ]end")
def _current(found: Match) -> Meaning:
    return Shift(found["unit"], 0, from_story=True)


@_form(
    UNIT_WORDS,
    r"(?P<vague>(?:more than|less than|over|at least|half|hundred|thousand) (?:and )?|\d[.,])?"
    rf"(?:(?:{COUNT}|the) )?(?P<unit>{any_of(words.UNITS)})(?P<plural>s)? "
    r"(?P<way>ago|from now|earlier|later|previously"
    # "The day before the vote" and "two days after he left" count from an event instead.
    r"|(?:before|after|afterwards|prior|back)(?=[,.;:)]|$| (?:and|but|in|on|at|by|when|with)\b))",
)
def _counted(found: Match) -> Meaning:
    if found["vague"] or (found["plural"] and not found["count"]):
        return None
    unit, size = words.UNITS[found["unit"]]
    sign = 1 if found["way"] in ("later", "after", "afterwards", "from now") else -1
    return Shift(unit, sign * size * count_in(found), found["way"] not in ("ago", "from now"))


@_form(
    [*UNIT_WORDS, "hours"],
    r"the (?P<way>past|(?:last|next)(?= \S+ \w+s\b)|(?:(?<=in the )|(?<=over the ))last) "
    rf"(?:{COUNT} |few |several )?"
    rf"(?P<unit>hour|{any_of(words.UNITS)})(?P<plural>s)?(?! of\b)",
)
def _spanning(found: Match) -> Meaning:
    if found["plural"] and not found["count"]:
        return None
    unit, size = words.UNITS.get(found["unit"], ("day", 1 / 24))
    steps = ceil(size * count_in(found))
    return Shift(unit, steps if found["way"] == "next" else -steps, spanning=True)


@_form(
    [HOUR, "gmt", "utc", "bst", "noon", "midnight", "overnight"],
    r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m|\d\d?:?\d\d ?(?:gmt|utc|bst)|noon|midnight|overnight",
)
@_form(
    ["day", *words.DAY_PARTS],
    rf"the (?:early |late )?(?:day|{DAY_PART})"
    r"(?! (?:of|before|after|the|he|she|it|they|that|when)\b|-)",
)
def _clock(found: Match) -> Meaning:
    return Clock()
