"""What the dates of two mentions and of their reports say, where neither rules the pair out."""

from collections.abc import Iterator

import numpy as np

from ontokit.coreference.arrays import Named, highest
from ontokit.coreference.batch import Batch
from ontokit.coreference.circumstances import NEWS_CYCLE, Days
from ontokit.coreference.words import Floats, Ints

_UNKNOWN = (np.nan, np.nan)  # Every comparison with it is false.


def timing(
    batch: Batch, pairs: tuple[Ints, Ints], closeness: Floats, groups: Ints
) -> Iterator[Named]:
    """`groups` numbers each pair's two sentences. `second` is never from the earlier report."""
    first, second = pairs
    settings = [each.circumstances for each in batch.profiles]
    days = _periods([each.days for each in settings])
    written = _periods([each.summary.days for each in batch.parts])[batch.passage_of]
    stated = np.array([each.days_stated for each in settings])

    lapse, apart = _gaps(written[first], written[second]), _gaps(days[first], days[second])
    is_exact = np.diff(days)[:, 0] == 0
    of_its_day = _gaps(days, written) <= 1
    # Where the earlier report gives no date, its event is most likely of its own days.
    expected = np.where(np.isnan(days), written - (NEWS_CYCLE, 0), days)
    looks_back = (lapse > 0) & (days[second, 0] < written[second, 0])
    facts = {
        "dates overlap": apart == 0,
        "same day": (apart == 0) & is_exact[first] & is_exact[second],
        "dates differ": apart > 0,
        "dated to the earlier": looks_back & (_gaps(expected[first], days[second]) == 0),
        "dated after the earlier": days[second, 0] > written[first, 1],
    }
    yield from facts.items()
    for name, own in facts.items():
        # "The quake" has the date of "killed" beside it, if that has one.
        yield f"{name} in sentence", highest(groups, closeness * own)
    yield "stated dates differ", (apart > 0) & stated[first] & stated[second]
    yield "dates far apart", apart > NEWS_CYCLE
    yield "days between reports", np.log1p(np.nan_to_num(lapse))
    yield "long after", lapse > NEWS_CYCLE
    yield "later is undated", (lapse > 0) & np.isnan(days[second, 0])
    yield "later is of its day", (lapse > 1) & of_its_day[second]
    yield "earlier is of its day", (lapse > 0) & of_its_day[first]


def _periods(days: list[Days | None]) -> Floats:
    return np.array([each or _UNKNOWN for each in days], np.float64)


def _gaps(first: Floats, second: Floats) -> Floats:
    gaps: Floats = np.maximum(first[:, 0] - second[:, 1], second[:, 0] - first[:, 1]).clip(0)
    return gaps
