"""Counts events over time, in the finest unit that suits them."""

import datetime as dt
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import polars as pl

from ontokit.corpus.periods import bounds
from ontokit.graph.browsing.search import Matches

_MOST_BARS = 120


@dataclass(frozen=True)
class Period:
    """A day, a month or a year, and the number of events that lie wholly in it."""

    name: str
    count: int
    first: str
    last: str


@dataclass(frozen=True)
class Timeline:
    """Periods without gaps, and how many events are in none of them, for each reason."""

    periods: list[Period]
    earlier: int = 0
    later: int = 0
    vague: int = 0  # Their dates span several periods.
    undated: int = 0


class _Unit(NamedTuple):
    """Days are numbers such as 20240501. A unit's periods are numbered in turn."""

    digits: int  # How much of a day's number it keeps.
    number: Callable[[int, int, int], int]  # From a year, a month and a day.
    name: Callable[[int], str]


_UNITS = (
    _Unit(8, lambda *day: dt.date(*day).toordinal(), lambda n: str(dt.date.fromordinal(n))),
    _Unit(
        6, lambda year, month, _: 12 * year + month - 1, lambda n: f"{n // 12:04}-{n % 12 + 1:02}"
    ),
    _Unit(4, lambda year, *_: year, lambda n: f"{n:04}"),
)


def timeline(matches: Matches) -> Timeline:
    """Days, months or years: the first of these that most dates have, and that is few enough."""
    ends = pl.col(f"{matches.dates}_first", f"{matches.dates}_last")
    spans = matches.rows.select(ends).drop_nulls().group_by(ends).len().rows()
    dated = sum(count for _, _, count in spans)
    for unit in _UNITS:
        counts = _counts(spans, unit)
        if not counts:
            continue
        shown = _without_outliers(counts)
        if unit is _UNITS[-1] or (counts.total() > dated / 2 and len(shown) <= _MOST_BARS):
            shown = shown[-_MOST_BARS:]
            return Timeline(
                [_period(unit.name(number), counts[number]) for number in shown],
                earlier=sum(count for number, count in counts.items() if number < shown[0]),
                later=sum(count for number, count in counts.items() if number > shown[-1]),
                vague=dated - counts.total(),
                undated=len(matches.rows) - dated,
            )
    return Timeline([], vague=dated, undated=len(matches.rows) - dated)


def _counts(spans: list[tuple[int, int, int]], unit: _Unit) -> Counter[int]:
    counts: Counter[int] = Counter()
    scale = 10 ** (8 - unit.digits)
    for first, last, count in spans:
        if first // scale == last // scale:
            counts[unit.number(first // 10_000, first // 100 % 100, first % 100)] += count
    return counts


def _without_outliers(counts: Counter[int]) -> range:
    """Tukey's fences, but wider. A mention of 1914 must not squeeze a year of news into one bar."""

    def hinge(numbers: list[int]) -> int:
        totals = accumulate(counts[number] for number in numbers)
        return numbers[bisect_left(list(totals), counts.total() / 8)]

    low, high = hinge(sorted(counts)), hinge(sorted(counts, reverse=True))
    reach = max(high - low, 12)
    near = [number for number in counts if low - reach <= number <= high + reach]
    return range(min(near), max(near) + 1)


def _period(name: str, count: int) -> Period:
    days = bounds(name)
    assert days
    return Period(name, count, *days)
