"""What tells the follow-up of a short dated item from an item that only looks like it.

"Five are killed in a strike" is news of its own day, however like yesterday's it is. "The toll from
the strike rises" and "a man is arrested over the strike" refer back.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ontokit.coreference.arrays import Named, agree, differ, either, highest, numbered
from ontokit.coreference.batch import Batch
from ontokit.coreference.circumstances import NEWS_CYCLE, TOWN, Circumstances
from ontokit.coreference.contexts import Contexts
from ontokit.coreference.words import Floats, Ints
from ontokit.corpus.tense import Form

SHARE = "item share"  # how far the network for items decides a pair, from 0 to 1

_BRIEF = 50  # the terms of a text that is half an item and half an article
_LONG_AFTER = 30  # days
_SHARE_IF_CONFIRMED = 0.6


class FollowUps:
    """`groups` numbers each pair's two passages, and `closeness` is that of its two triggers."""

    def __init__(
        self,
        batch: Batch,
        contexts: Contexts,
        pairs: tuple[Ints, Ints],
        groups: Ints,
        closeness: Floats,
    ) -> None:
        profiles, passages = batch.profiles, batch.passage_of
        phrasings = [each.phrasing for each in profiles]
        settings = [each.circumstances for each in profiles]
        self._pairs, self._sizes = pairs, contexts.sizes[passages]
        originals = (batch.parts[batch.originals.get(n, n)] for n in range(len(batch.parts)))
        self._sources = numbered([each.summary.id for each in originals])[passages]
        self._written = np.array([(x.summary.days or (0,))[0] for x in batch.parts])[passages]
        self._days = np.array([_day(each) for each in settings])
        self._stated = self._days * np.array([each.days_stated for each in settings])
        self._sites = numbered([each.site for each in settings])
        ids = (each.site.ids if each.site else () for each in settings)
        self._places = np.array([(*own, *[0] * TOWN)[:TOWN] for own in ids])
        self._counts = np.array([each.count or 0 for each in profiles])
        self._ordinals = numbered([each.ordinal for each in phrasings])
        self._called = contexts.following_names()
        tolls = np.array([each.is_toll for each in phrasings])
        self._traits = {
            "present": np.array([each.form is Form.PRESENT for each in phrasings]),
            "of the day": (self._days == self._written) & (self._days > 0),
            "refers back": np.array([each.refers_back for each in phrasings]),
            "toll": tolls,
            "toll in text": highest(passages, tolls),
            "ordinal": self._ordinals > 0,
            "called": self._called > 0,
            "in a town": np.array([bool(x.site and len(x.site.ids) >= TOWN) for x in settings]),
        }
        # What any two like triggers of the two items show holds for all their pairs.
        first, second = pairs
        present = self._traits["present"]
        news = present[first] & present[second] & differ(self._written, first, second)
        self._of_items = {
            "news of two days": highest(groups, closeness * news),
            "same counts": highest(groups, closeness * agree(self._counts, first, second)),
            "other counts": highest(groups, closeness * differ(self._counts, first, second)),
        }

    def of(self, pairs: slice) -> Iterator[Named]:
        first, second = (each[pairs] for each in self._pairs)
        dated = (self._written[first] > 0) & (self._written[second] > 0)
        dated &= self._sources[first] != self._sources[second]  # A copy's date says nothing new.
        lapse = self._written[second] - self._written[first]
        yield SHARE, dated * self._share(first, second)
        yield "same news cycle", dated & (lapse <= NEWS_CYCLE)
        yield from self._features(first, second)
        yield from ((name, own[pairs]) for name, own in self._of_items.items())

    def _share(self, first: Ints, second: Ints) -> Floats:
        brevity = 1 / (1 + (np.maximum(self._sizes[first], self._sizes[second]) / _BRIEF) ** 5)
        # Items that agree on the place, and on the toll or the day, are more than look-alikes.
        confirmed = agree(self._counts, first, second) | agree(self._stated, first, second)
        confirmed &= agree(self._sites, first, second) | self._are_nested(first, second)
        share: Floats = brevity * np.where(confirmed, _SHARE_IF_CONFIRMED, 1)
        return share

    def _are_nested(self, first: Ints, second: Ints) -> NDArray[np.bool_]:
        """Whether one's place is the other's, or lies in it."""
        ours, theirs = self._places[first], self._places[second]
        found = ((ours == theirs[:, :1]) & (ours > 0)) | ((theirs == ours[:, :1]) & (theirs > 0))
        nested: NDArray[np.bool_] = found.any(axis=1)
        return nested

    def _features(self, first: Ints, second: Ints) -> Iterator[Named]:
        """A batch's passages are in order of date, so `second` is never the earlier one."""
        lapse = self._written[second] - self._written[first]
        later = lapse > 0
        yield "same date", ~later
        # A late report that gives the event's day is as good as one of that day.
        days = np.where(self._stated, self._stated, self._written)
        lapse = np.minimum(abs(lapse), abs(days[first] - days[second]))
        yield "lapse", np.log1p(lapse.clip(max=_LONG_AFTER))
        yield "other day", differ(self._days, first, second)
        counts = self._counts[first], self._counts[second]
        yield "count falls", later & (counts[1] > 0) & (counts[1] < counts[0])
        yield "count rises", later & (counts[0] > 0) & (counts[1] > counts[0])
        yield "same toll", (counts[0] > 1) & (counts[0] == counts[1])
        yield "nested places", self._are_nested(first, second)
        yield "other ordinal", differ(self._ordinals, first, second)
        yield "called the same", agree(self._called, first, second)
        yield "called otherwise", differ(self._called, first, second)
        for name, own in self._traits.items():
            yield from either(name, own[first], own[second])
            yield f"later {name}", later * own[second]


def _day(own: Circumstances) -> int:
    """The one day on which it happened, or 0."""
    return own.days[0] if own.days and own.days[0] == own.days[1] else 0
