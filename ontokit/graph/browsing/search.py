"""Filters, counts and orders the rows of the tables."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from typing import Literal

import polars as pl

from ontokit.graph.browsing.tables import storable
from ontokit.graph.sparql.words import whole_word

_MOST_BARS = 120


@dataclass(frozen=True)
class Filter:
    """Conditions on a mention that all apply.

    `type` includes its subtypes, `word` is a whole word or phrase of the sentence in any case, and
    a document dated by month or year passes if any of its days does.
    """

    type: str | None = None
    word: str | None = None
    realis: Literal["actual", "generic", "other"] | None = None
    min_confidence: float = 0.0
    since: dt.date | None = None
    until: dt.date | None = None
    review: Literal["open", "decided"] | None = None


@dataclass(frozen=True)
class Period:
    """A day, a month or a year, and the number of mentions in documents of that time."""

    name: str
    count: int


def passing(mentions: pl.DataFrame, wanted: Filter) -> pl.DataFrame:
    """The rows that pass every condition but the type. Rejected ones pass only as decided."""
    verdict, confidence = pl.col("verdict"), pl.col("confidence")
    tests = {
        None: [verdict.ne_missing("rejected")],
        "open": [verdict.is_null(), confidence.is_not_null()],
        "decided": [verdict.is_not_null()],
    }[wanted.review]
    if wanted.word:
        tests.append(holds("words", wanted.word))
    if wanted.realis:
        # As in the named queries, a mention with no realis counts as actual.
        realis = pl.col("realis")
        tests.append((realis == wanted.realis).fill_null(wanted.realis == "actual"))
    if wanted.min_confidence:
        tests.append(confidence.fill_null(1) >= wanted.min_confidence)
    if wanted.since:
        tests.append(pl.col("last") >= int(f"{wanted.since:%Y%m%d}"))
    if wanted.until:
        tests.append(pl.col("first") <= int(f"{wanted.until:%Y%m%d}"))
    return mentions.lazy().filter(*tests).drop("words").collect(engine="in-memory")


def holds(column: str, phrase: str) -> pl.Expr:
    """Whether a column has a whole word or phrase, as the query `events-with-word` sees it."""
    return pl.col(column).str.contains(whole_word(storable(phrase), folded=True))


def page(rows: pl.DataFrame, wanted: Filter, start: int, size: int) -> list[tuple[int, int, int]]:
    """The document and span of some rows, in the order that suits the filter."""
    keys = [-pl.col("first").fill_null(0), pl.col("document"), pl.col("start"), pl.col("end")]
    if wanted.review == "open":
        keys[0] = pl.col("confidence")
    elif wanted.review == "decided":
        keys[0] = -pl.col("decided").rank("dense").cast(pl.Int64)
    elif wanted.word:
        # A sentence's other events come after those that the word itself expresses.
        keys[0] -= holds("trigger", wanted.word).cast(pl.Int32) * 100_000_000
    keyed = rows.select(keys[0].alias("key"), *keys[1:])
    # One column is far quicker to select by than four, and leaves few rows to sort.
    last = keyed["key"].bottom_k(start + size).max() or 0
    chosen = keyed.filter(pl.col("key").le(last)).sort(keyed.columns).slice(start, size)
    return chosen.drop("key").rows()


def periods(rows: pl.DataFrame) -> list[Period]:
    """Counts over time, without gaps, in the finest unit that most dates have and that fits."""
    dated = {first: count for first, count in rows["first"].value_counts().iter_rows() if first}
    found: list[Period] = []
    for unit, scale, pattern in (("1y", 10_000, "%Y"), ("1mo", 100, "%Y-%m"), ("1d", 1, "%F")):
        counts: Counter[dt.date] = Counter()
        for first, count in dated.items():
            if first // scale % (100 if scale < 10_000 else scale):
                year, month, day = (first // scale * scale // n % 10_000 for n in (10_000, 100, 1))
                counts[dt.date(year, month % 100 or 1, day % 100 or 1)] += count
        if counts.total() <= sum(dated.values()) / 2:
            break
        steps = pl.date_range(min(counts), max(counts), unit, eager=True)
        if found and len(steps) > _MOST_BARS:
            break
        names = steps.dt.to_string(pattern)
        found = [Period(name, counts[step]) for name, step in zip(names, steps, strict=True)]
    return found
