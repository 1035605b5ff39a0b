"""The ways in which English writes a time. Patterns match text in lower case."""

import re
from collections.abc import Callable, Iterable
from math import ceil
from typing import NamedTuple

from ontokit.corpus.dates import iso_date
from ontokit.population.times import words
from ontokit.population.times.meanings import Clock, Meaning, Named, Range, Shift, Weekday, Weekend

Match = re.Match[str]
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


_any = "|".join
_DAY_PART, _WEEKDAY = _any(words.DAY_PARTS), _any(words.WEEKDAYS)
_POINTER = f"(?P<pointer>{_any(words.POINTERS)})"
_MONTH = rf"(?P<month>{_any(words.MONTHS)})\b(?:(?<=\b...)(?:(?<!may)\.|\.(?= \d))|(?<=sept)\.)?"
_NTH = r"(?:st|nd|rd|th)?\b(?![:.,]\d\d(?!\d\d\b)|%| ?[ap]\.?m\b)"
_DAY, _UNTIL = rf"(?P<day>[0-3]?\d){_NTH}", rf"(?P<until>[0-3]?\d){_NTH}"
_TO = r"(?: ?(?:--|[-–—/]) ?| (?:to|and|through|until) (?:the )?)"
_ANY_WEEKDAY = rf"(?:{_WEEKDAY}|(?:mon|tue|wed|thu|fri|sat|sun)\.?)"
_ON = rf"(?:{_ANY_WEEKDAY}(?: (?:{_DAY_PART}))?,? [(\[]?(?:the )?)?"
_YEAR = r"(?P<year>1\d{3}|2[01]\d\d)\b(?![.,]\d{3}| ?(?:gmt|utc|bce?)\b)"
# After a month, and where no noun follows, three digits are a year too.
_LATE_YEAR = _YEAR.replace("<year>", r"<year>[1-9]\d\d(?=[,.;)] )|")
_OF_YEAR = rf"(?:,? ?(?:of |in )?(?:{_LATE_YEAR}|(?P<which>{_any(words.POINTERS)}) year\b))?"
_NUMBERS = words.SMALL_NUMBERS | words.TENS | {"a": 1, "an": 1}
_COUNT = rf"(?P<count>\d{{1,3}}|(?:(?:{_any(words.TENS)})[- ])?(?:{_any(_NUMBERS)}))"
_UNIT_WORDS = [unit + ending for unit in words.UNITS for ending in ("", "s")]
_EDGE = r"(?:(?:early|late|mid)[- ])?"


def _pointer(found: Match) -> str | None:
    written = found.groupdict().get("pointer")
    return words.POINTERS[written].name if written else None


def _year(found: Match) -> int | Shift | None:
    if found["which"]:
        pointer = words.POINTERS[found["which"]]
        return Shift("year", pointer.steps, pointer.from_story)
    return int(found["year"]) if found["year"] else None


def _count(found: Match) -> int:
    parts = re.split("[- ]", found["count"] or "a")
    return sum(int(part) if part.isdigit() else _NUMBERS[part] for part in parts)


@_form(
    [*words.MONTHS, *words.WEEKDAYS],
    rf"{_ON}{_MONTH} (?:the )?{_DAY}(?:{_TO}{_UNTIL}(?! (?:{_any(words.MONTHS)})\b))?{_OF_YEAR}",
)
@_form(
    [*words.MONTHS, *words.WEEKDAYS], rf"{_ON}{_DAY}(?:{_TO}{_UNTIL})? (?:of )?{_MONTH}{_OF_YEAR}"
)
def _day(found: Match) -> Meaning:
    first = Named(_year(found), words.MONTHS[found["month"]], int(found["day"]))
    if found["until"] and int(found["until"]) > int(found["day"]):
        return Range(first, first._replace(day=int(found["until"])))
    return first


@_form(words.MONTHS, rf"(?:{_POINTER} )?{_EDGE}{_MONTH}{_OF_YEAR}")
def _month(found: Match) -> Meaning:
    return Named(_year(found), words.MONTHS[found["month"]], pointer=_pointer(found))


@_form([DIGITS], r"\d{4}([-/.])\d\d?\1\d\d?|\d\d? ?([/.-]) ?\d\d? ?\2 ?\d{4}")
def _numeric(found: Match) -> Meaning:
    try:
        year, month, day = map(int, (iso_date(found[0].replace(" ", "")) or "").split("-"))
    except ValueError:  # 4/11/2007 may be in April or in November.
        return None
    return Named(year, month, day)


@_form([DIGITS], rf"{_EDGE}{_YEAR}(?:(?: ?[-–] ?|/)(?P<until>\d\d|\d{{4}})\b(?!-\d))?")
def _years(found: Match) -> Meaning:
    first, until = found["year"], found["until"] or found["year"]
    return Named(int(first), length=max(1, int(first[: -len(until)] + until) - int(first) + 1))


@_form([DIGITS], rf"{_EDGE}(?P<year>(?:1\d|20)\d0)'?s")
def _decade(found: Match) -> Meaning:
    first = int(found["year"])
    return Named(first, length=100 if first % 100 == 0 and first < 2000 else 10)


@_form(["century"], r"(?P<nth>1?\d|2[01])(?:st|nd|rd|th)[- ]century(?! bc)")
def _century(found: Match) -> Meaning:
    return Named(max(1, 100 * int(found["nth"]) - 100), length=100)


@_form(["bc", "bce", "ad"], r"(?P<year>\d{1,4}) (?P<era>bce?|ad(?![ -][a-z]))")
def _year_of_era(found: Match) -> Meaning:
    # A year BC is negative, and so has no value: ISO 8601 dates here begin with the year 1.
    return Named(int(found["year"]) * (1 if found["era"] == "ad" else -1))


@_form(
    ["quarter", "half"],
    rf"(?P<nth>{_any(words.ORDINALS)}|last(?= \w+ of))[- ](?P<part>quarter|half){_OF_YEAR}",
)
@_form(["q1", "q2", "q3", "q4"], rf"(?P<part>q)(?P<nth>[1-4]){_OF_YEAR}")
def _part_of_year(found: Match) -> Meaning:
    length, nth = 6 if found["part"] == "half" else 3, found["nth"]
    number = min(int(nth) if nth.isdigit() else words.ORDINALS.get(nth, 4), 12 // length)
    return Named(_year(found), 1 + length * (number - 1), length=length)


@_form(words.SEASONS, rf"(?:{_POINTER} )?{_EDGE}(?P<season>{_any(words.SEASONS)}){_OF_YEAR}")
def _season(found: Match) -> Meaning:
    return Named(_year(found), words.SEASONS[found["season"]], length=3, pointer=_pointer(found))


@_form(
    ["christmas", "boxing", "year", "halloween"],
    rf"(?:{_POINTER} )?(?P<holiday>{_any(words.HOLIDAYS)}){_OF_YEAR}",
)
def _holiday(found: Match) -> Meaning:
    return Named(_year(found), *words.HOLIDAYS[found["holiday"]], pointer=_pointer(found))


@_form(
    words.WEEKDAYS,
    rf"(?:{_POINTER} )?(?P<name>{_WEEKDAY})(?: (?:{_DAY_PART}))?"
    r"(?:,? (?:of )?(?P<week>(?:last|next) week))?",
)
def _weekday(found: Match) -> Meaning:
    return Weekday(words.WEEKDAYS[found["name"]], found["week"] or _pointer(found))


@_form(["weekend"], rf"(?:{_POINTER}|the(?: past)?) weekend")
def _weekend(found: Match) -> Meaning:
    return Weekend(_pointer(found))


@_form(
    [name.split()[0] for name in words.NEAR_DAYS],
    rf"(?P<name>{_any(words.NEAR_DAYS)})(?: (?:{_DAY_PART}))?",
)
def _near_day(found: Match) -> Meaning:
    return Shift("day", words.NEAR_DAYS[found["name"]])


@_form(
    [*words.UNITS, *words.DAY_PARTS],
    rf"(?<!the )(?<!his )(?<!her )(?<!its )(?<!their )(?<!'s ){_POINTER} "
    rf"(?:(?P<unit>day|week|month|quarter|year)|{_DAY_PART})"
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
    _UNIT_WORDS,
    r"(?P<vague>(?:more than|less than|over|at least|half|hundred|thousand) (?:and )?|\d[.,])?"
    rf"(?:(?:{_COUNT}|the) )?(?P<unit>{_any(words.UNITS)})(?P<plural>s)? "
    r"(?P<way>ago|from now|earlier|later|previously"
    # "The day before the vote" and "two days after he left" count from an event instead.
    r"|(?:before|after|afterwards|prior|back)(?=[,.;:)]|$| (?:and|but|in|on|at|by|when|with)\b))",
)
def _counted(found: Match) -> Meaning:
    if found["vague"] or (found["plural"] and not found["count"]):
        return None
    unit, size = words.UNITS[found["unit"]]
    sign = 1 if found["way"] in ("later", "after", "afterwards", "from now") else -1
    return Shift(unit, sign * size * _count(found), found["way"] not in ("ago", "from now"))


@_form(
    [*_UNIT_WORDS, "hours"],
    rf"the (?P<way>past|(?:last|next)(?= \S+ \w+s\b)) (?:{_COUNT} |few |several )?"
    rf"(?P<unit>hour|{_any(words.UNITS)})(?P<plural>s)?(?! of\b)",
)
def _spanning(found: Match) -> Meaning:
    if found["plural"] and not found["count"]:
        return None
    unit, size = words.UNITS.get(found["unit"], ("day", 1 / 24))
    steps = ceil(size * _count(found))
    return Shift(unit, steps if found["way"] == "next" else -steps, spanning=True)


@_form(
    [HOUR, "gmt", "utc", "bst", "noon", "midnight", "overnight"],
    r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m|\d\d?:?\d\d ?(?:gmt|utc|bst)|noon|midnight|overnight",
)
@_form(
    ["day", *words.DAY_PARTS],
    rf"the (?:early |late )?(?:day|{_DAY_PART})"
    r"(?! (?:of|before|after|the|he|she|it|they|that|when)\b|-)",
)
def _clock(found: Match) -> Meaning:
    return Clock()
