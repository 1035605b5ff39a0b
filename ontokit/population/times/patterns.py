"""The parts that the patterns of time expressions share, and what reads each."""

import re

from ontokit.population.english.numbers import NUMBER_WORDS, TENS
from ontokit.population.times import words
from ontokit.population.times.meanings import Shift

Match = re.Match[str]

any_of = "|".join
DAY_PART, WEEKDAY = any_of(words.DAY_PARTS), any_of(words.WEEKDAYS)
POINTER = f"(?P<pointer>{any_of(words.POINTERS)})"
MONTH = rf"(?P<month>{any_of(words.MONTHS)})\b(?:(?<=\b...)(?:(?<!may)\.|\.(?= \d))|(?<=sept)\.)?"
_NTH = r"(?:st|nd|rd|th)?\b(?![:.,]\d\d(?!\d\d\b)|%| ?[ap]\.?m\b)"
DAY, UNTIL = rf"(?P<day>[0-3]?\d){_NTH}", rf"(?P<until>[0-3]?\d){_NTH}"
TO = r"(?: ?(?:--|[-–—/]) ?| (?:to|and|through|until) (?:the )?)"
_ANY_WEEKDAY = rf"(?:{WEEKDAY}|(?:mon|tue|wed|thu|fri|sat|sun)\.?)"
ON = rf"(?:{_ANY_WEEKDAY}(?: (?:{DAY_PART}))?,? [(\[]?(?:the )?)?"
YEAR = r"(?P<year>1\d{3}|2[01]\d\d)\b(?![.,]\d{3}| ?\(?(?:gmt|utc|bst|bce?)\b)"
# After a month, and where no noun follows, three digits are a year too.
_LATE_YEAR = YEAR.replace("<year>", r"<year>[1-9]\d\d(?=[,.;)] )|")
OF_YEAR = rf"(?:,? ?(?:of |in )?(?:{_LATE_YEAR}|(?P<which>{any_of(words.POINTERS)}) year\b))?"
_NUMBERS = NUMBER_WORDS | {"a": 1, "an": 1}
COUNT = rf"(?P<count>\d{{1,3}}|(?:(?:{any_of(TENS)})[- ])?(?:{any_of(_NUMBERS)}))"
UNIT_WORDS = [unit + ending for unit in words.UNITS for ending in ("", "s")]
EDGE = r"(?:(?:early|late|mid)[- ])?"


def pointer_of(found: Match) -> str | None:
    written = found.groupdict().get("pointer")
    return words.POINTERS[written].name if written else None


def year_of(found: Match) -> int | Shift | None:
    if found["which"]:
        pointer = words.POINTERS[found["which"]]
        return Shift("year", pointer.steps, pointer.from_story)
    return int(found["year"]) if found["year"] else None


def count_in(found: Match) -> int:
    parts = re.split("[- ]", found["count"] or "a")
    return sum(int(part) if part.isdigit() else _NUMBERS[part] for part in parts)
