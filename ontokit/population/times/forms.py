"""The ways in which English writes a time. Patterns match text in lower case."""

import re
from collections.abc import Callable

from ontokit.corpus.dates import iso_date
from ontokit.population.times.meanings import Clock, Meaning, Named, Range, Shift, Weekday, Weekend

Match = re.Match[str]

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS.split(), 1)}
_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_SMALL.split(), 1)}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4, "last": 4}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_HOLIDAYS = {"christmas eve": (12, 24), "christmas day": (12, 25), "boxing day": (12, 26)}
_HOLIDAYS |= {"new year's eve": (12, 31), "new year's day": (1, 1), "halloween": (10, 31)}
_DAYS = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_DAYS |= {"day before yesterday": -2, "day after tomorrow": 2}
_MULTIPLES = {"fortnight": ("week", 2), "decade": ("year", 10)}
# For each word that points at a time: its plain synonym, its step, and whether from the story.
_POINTERS = {
    **dict.fromkeys(["last", "this past"], ("last", -1, False)),
    **dict.fromkeys(["this", "the current"], ("this", 0, False)),
    **dict.fromkeys(["next", "this coming", "the coming"], ("next", 1, False)),
    **dict.fromkeys(["that", "that same", "the same"], ("that", 0, True)),
    **dict.fromkeys(["the previous", "the preceding", "the prior"], ("previous", -1, True)),
    **dict.fromkeys(["the following", "the next"], ("following", 1, True)),
}


def _any(words: str) -> str:
    return "|".join(words.split())


MONTH = rf"{_any(MONTHS)}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
WEEKDAY, SEASON = _any(WEEKDAYS), "|".join(_SEASONS)
DAY_PART = "morning|afternoon|evening|night"
UNIT = "day|week|fortnight|month|quarter|year|decade"
_POINTER = f"(?P<pointer>{'|'.join(_POINTERS)})"
_MONTH = rf"(?P<month>{MONTH})\b(?:(?<=\b...)(?<!may)\.|(?<=sept)\.)?"
_NTH = r"(?:st|nd|rd|th)?\b(?![:.,]\d\d(?!\d\d\b)|%| ?[ap]\.?m\b)"
_DAY, _UNTIL = rf"(?P<day>[0-3]?\d){_NTH}", rf"(?P<until>[0-3]?\d){_NTH}"
_TO = r"(?: ?[-–—/] ?| (?:to|and|through|until) (?:the )?)"
_ON = rf"(?:(?:{WEEKDAY})(?: (?:{DAY_PART}))?,? [(\[]?(?:the )?)?"
_YEAR = r"(?P<year>1\d{3}|2[01]\d\d)\b(?![.,]\d{3}| ?(?:gmt|utc|bce?)\b)"
_OF_YEAR = rf"(?:,? ?(?:of |in )?(?:{_YEAR}|(?P<which>{'|'.join(_POINTERS)}) year\b))?"
_COUNT = rf"(?P<count>\d{{1,3}}|(?:(?:{_any(_TENS)})[- ])?(?:{_any(_SMALL)})|{_any(_TENS)}|an?)"
_EDGE = r"(?:(?:early|late|mid)[- ])?"
# "The day before the vote" and "two days after he left" count from an event, not from the story.
_ALONE = r"(?=[,.;:)]|$| (?:and|but|in|on|at|by|when|with|to)\b)"


def _pointer(found: Match) -> str | None:
    written = found.groupdict().get("pointer")
    return _POINTERS[written][0] if written else None


def _year(found: Match) -> int | Shift | None:
    if found["which"]:
        return Shift("year", *_POINTERS[found["which"]][1:])
    return int(found["year"]) if found["year"] else None


def _count(found: Match) -> int:
    words = re.split("[- ]", found["count"] or "a")
    return sum(int(word) if word.isdigit() else _NUMBERS[word] for word in words)


def _date(found: Match) -> Meaning:
    parts = found.groupdict()
    first = Named(_year(found), _MONTH_NUMBERS[found["month"][:3]], pointer=_pointer(found))
    if parts.get("day"):
        first = first._replace(day=int(found["day"]))
        if parts["until"] and int(found["until"]) > int(found["day"]):
            return Range(first, first._replace(day=int(found["until"])))
    return first


def _numeric(found: Match) -> Meaning:
    try:
        return Named(*map(int, (iso_date(found[0].replace(" ", "")) or "").split("-")))
    except ValueError:  # 4/11/2007 may be in April or November.
        return None


def _years(found: Match) -> Meaning:
    first = found["year"]
    if not found["until"]:
        return Named(int(first))
    last = int(first[: -len(found["until"])] + found["until"])
    return Named(int(first), length=max(1, last - int(first) + 1))


def _decade(found: Match) -> Meaning:
    first = int(found["year"])
    return Named(first, length=100 if first % 100 == 0 and first < 2000 else 10)


def _part_of_year(found: Match) -> Meaning:
    length = 6 if found["part"] == "half" else 3
    number = min(_ORDINALS.get(found["nth"]) or int(found["nth"][0]), 12 // length)
    year = _year(found)
    if year is None and length == 6:  # Without a year, it is mostly half of a match.
        return None
    return Named(year, 1 + length * (number - 1), length=length)


def _season(found: Match) -> Meaning:
    return Named(_year(found), _SEASONS[found["season"]], length=3, pointer=_pointer(found))


def _pointed(found: Match) -> Meaning:
    _, count, from_story = _POINTERS[found["pointer"]]
    return Shift(found["unit"] or "day", count, from_story)


def _counted(found: Match) -> Meaning:
    unit, size = _MULTIPLES.get(found["unit"], (found["unit"], 1))
    if found["vague"] or (found["plural"] and not found["count"]):
        return None
    sign = 1 if found["way"] in ("later", "after", "afterwards", "from now") else -1
    from_story = found["way"] not in ("ago", "from now")
    return Shift("day" if unit == "night" else unit, sign * size * _count(found), from_story)


def _spanning(found: Match) -> Meaning:
    unit, size = _MULTIPLES.get(found["unit"], (found["unit"], 1))
    count = size * _count(found)
    if found["plural"] and not found["count"]:
        return None
    if unit == "hour":
        unit, count = "day", -(-count // 24)
    return Shift(unit, count if found["way"] == "next" else -count, spanning=True)


def _weekday(found: Match) -> Meaning:
    week = found["week"] and f"{found['week']} week"
    return Weekday(WEEKDAYS.split().index(found["name"]), week or _pointer(found))


def _holiday(found: Match) -> Meaning:
    return Named(_year(found), *_HOLIDAYS[found["name"]], pointer=_pointer(found))


# Each form has the kinds of word that call for it, its pattern, and what reads a match.
FORMS: list[tuple[str, str, Callable[[Match], Meaning]]] = [
    ("month weekday", rf"{_ON}{_MONTH} (?:the )?{_DAY}(?:{_TO}{_UNTIL}(?! (?:{MONTH})\b))?{_OF_YEAR}", _date),
    ("month weekday", rf"{_ON}{_DAY}(?:{_TO}{_UNTIL})? (?:of )?{_MONTH}{_OF_YEAR}", _date),
    ("month", rf"(?:{_POINTER} )?{_EDGE}{_MONTH}{_OF_YEAR}", _date),
    ("number", r"\d{4}-\d\d-\d\d|\d{4}/\d\d?/\d\d?|\d\d? ?([/.-]) ?\d\d? ?\1 ?\d{4}", _numeric),
    ("number", rf"{_EDGE}{_YEAR}(?:(?: ?[-–] ?|/)(?P<until>\d\d|\d{{4}})\b(?!-\d))?", _years),
    ("number", rf"{_EDGE}(?P<year>(?:1\d|20)\d0)'?s", _decade),
    ("era", r"\d{1,4} ?(?:bce?|b\.c)", lambda found: None),
    ("era", r"(?P<year>\d{1,4}) (?:ad|ce)(?! hoc)(?![a-z-])", lambda found: Named(int(found["year"]))),
    ("century", r"(?P<nth>1?\d|2[01])(?:st|nd|rd|th)[- ]century(?! bc)", lambda found: Named(max(1, 100 * int(found["nth"]) - 100), length=100)),
    ("part", rf"(?P<nth>first|second|third|fourth|final|1st|2nd|3rd|4th|last(?= \w+ of))[- ](?P<part>quarter|half){_OF_YEAR}", _part_of_year),
    ("q", rf"(?P<part>q)(?P<nth>[1-4]){_OF_YEAR}", _part_of_year),
    ("season", rf"(?:{_POINTER} )?{_EDGE}(?P<season>{SEASON}){_OF_YEAR}", _season),
    ("holiday", rf"(?:{_POINTER} )?(?P<name>{'|'.join(_HOLIDAYS)}){_OF_YEAR}", _holiday),
    ("weekday", rf"(?:{_POINTER} )?(?P<name>{WEEKDAY})(?: (?:{DAY_PART}))?(?:,? (?:of )?(?P<week>last|next) week)?", _weekday),
    ("today unit", rf"(?P<name>{'|'.join(_DAYS)})(?: (?:{DAY_PART}))?", lambda found: Shift("day", _DAYS[found["name"]])),
    ("weekend", rf"(?:{_POINTER}|the(?: past)?) weekend", lambda found: Weekend(_pointer(found))),
    ("unit part daypart", rf"(?<!the )(?<!his )(?<!her )(?<!its )(?<!their ){_POINTER} (?:(?P<unit>day|week|month|quarter|year)|{DAY_PART})(?!-)", _pointed),
    ("unit", r"(?:(?:earlier|later|early|late) in|(?:end|start|beginning|middle|rest|course) of) the (?P<unit>day|week|month|year)(?! of\b)", lambda found: Shift(found["unit"], 0, True)),
    ("unit daypart", rf"(?P<vague>(?:more than|less than|over|at least|half|and a half|hundred|thousand) |\d[.,])?(?:(?:{_COUNT}|the) )?(?P<unit>{UNIT}|night)(?P<plural>s)? (?P<way>ago|from now|earlier|later|previously|(?:before|after|afterwards|prior|back){_ALONE})", _counted),
    ("unit hour", rf"the (?P<way>past|last(?= \S+ \w+s\b)|next(?= \S+ \w+s\b)) (?:{_COUNT} |few |several )?(?P<unit>hour|{UNIT})(?P<plural>s)?(?! of\b)", _spanning),
    ("clock", r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m|\d\d?:?\d\d ?(?:gmt|utc|bst|local time)|noon|midnight|overnight", lambda found: Clock()),
    ("daypart", rf"the (?:early |late )?(?:{DAY_PART})(?! of\b)", lambda found: Clock()),
]
