"""How a sentence uses a time: as a date, a limit, a comparison, or the modifier of a noun."""

import re
from typing import NamedTuple

from ontokit.population.times.meanings import Clock, Expression, Meaning, Named, Range, Weekday
from ontokit.population.times.periods import Period
from ontokit.population.times.reports import reporting_verb

_BOUND = re.compile(
    r"\b(?:since|by|until|till|before|after|from|prior to|ahead of|as of|through|up to)"
    r"(?: at least| about| around)?(?: the)?"
    r"(?: (?:end|start|beginning|middle|morning|evening|night) of(?: the)?| early| late)? $"
)
_COMPARISON = re.compile(
    r"\b(?:(?:first|most|worst|\w{3,}est|high|low|not seen)\b[^,;.]{0,40} since|than(?: in| on)?"
    r"|compared (?:to|with)|(?:up|down|increase|decrease|points|percent|per cent) (?:from|over))"
    r"(?: the)?(?: same \w+)? $"
)
_ARTICLE = re.compile(r"(?:\b(?:the|an?|his|her|its|their)|'s) $")
_NOUN = re.compile(r",? (?!(?:and|the|an?|in|on|at|to|of|when|that|was|were|he|she|it)\b)\w")


class Time(NamedTuple):
    """An expression with its value and its use."""

    start: int
    end: int
    meaning: Meaning
    period: Period | None
    is_bound: bool  # It is only a limit, as in "since 1998".
    is_aside: bool  # It says nothing of the day: "at noon", "the lowest since 1997".
    is_modifier: bool  # It dates the noun after it: "the 1998 bombing", "Monday's vote".
    report: int | None  # Where the verb starts, if it dates a report: "police said on Monday".

    @property
    def is_report(self) -> bool:
        return self.report is not None

    @property
    def is_date(self) -> bool:
        return not (self.is_bound or self.is_aside)

    def as_date(self) -> "Time":
        return self._replace(is_bound=False, is_aside=False)


def in_context(lower: str, expression: Expression, period: Period | None) -> Time:
    start, end, meaning = expression

    def follows(pattern: re.Pattern[str], reach: int) -> bool:
        return bool(pattern.search(lower, max(0, start - reach), start))

    is_bound = not isinstance(meaning, Range) and follows(_BOUND, 40)
    is_aside = isinstance(meaning, Clock) or follows(_COMPARISON, 60)
    has_article = isinstance(meaning, Named | Weekday) and follows(_ARTICLE, 6)
    is_modifier = lower.startswith("'s ", end) or (has_article and bool(_NOUN.match(lower, end)))
    report = None if is_modifier else reporting_verb(lower, start, end)
    return Time(start, end, meaning, period, is_bound, is_aside, is_modifier, report)
