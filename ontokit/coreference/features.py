"""What the scorer sees of a pair of mentions. No feature depends on which of the two is first."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from ontokit.coreference.arrays import best_of_each, cosines, counted, numbered, overlaps, unit
from ontokit.coreference.batch import Batch
from ontokit.coreference.circumstances import Circumstances
from ontokit.coreference.contexts import Contexts
from ontokit.coreference.words import Floats, Ints, meanings, terms
from ontokit.corpus.records import PLACE, TIME

_AT_ONCE = 50_000  # pairs
_ECHOES = 8  # the most mentions of the same word that lend a mention their contexts
_KINDS = 10  # The thesaurus's last dimensions are those in which verbs differ most.
_BRIEF = 60  # the terms of a text that is half an item and half an article
_LONG_AFTER = 30  # days
_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])")

Named = Iterator[tuple[str, NDArray[Any]]]


class Features:
    """The features of all the pairs of a batch. Each depends on the pair's own story alone."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._contexts = batch, Contexts(batch)
        self.first, self.second, self._closeness = batch.pairs()
        profiles, passages, bags = batch.profiles, batch.passage_of, self._contexts.bags
        self._documents = numbered([each.summary.id for each in batch.parts])[passages]
        located = zip(passages.tolist(), self._contexts.opening.tolist(), strict=True)
        self._sentences = numbered(list(located))
        days = [_stated_day(each.circumstances) for each in profiles]
        self._labels = {
            "head": batch.heads,
            "word": numbered([each.trigger for each in profiles]),
            "type": batch.types,
            "count": numbered([each.count for each in profiles]),
            "realis": numbered([each.realis for each in profiles]),
            "site": numbered([each.circumstances.site for each in profiles]),
            "day": numbered(days),
        }
        self._sources = np.array([batch.originals.get(n, n) for n in range(len(batch.parts))])
        self._written = np.array([(each.summary.days or (0,))[0] for each in batch.parts])
        stated = np.array([day or 0 for day in days])
        self._days = np.where(stated, stated, self._written[passages])
        words = meanings(self._contexts.vocabulary)
        self._vectors = {
            "trigger": batch.meanings,
            "usage": batch.usages,
            "type": np.array([_type_meaning(each.type) for each in profiles]),
        } | {
            name: (bags[name] @ words).round().astype(np.float32)
            for name in ("before", "after", "near", "participants", "sentence")
        }
        lengths = np.linalg.norm(batch.meanings, axis=1, keepdims=True).clip(1)
        self._kinds = (batch.meanings[:, -_KINDS:] / lengths).T
        self._circles, self._in_sentence = unit(batch.likeness), bags["sentence"].sign()
        self._squares = {name: bag.power(2) for name, bag in bags.items()}
        self._traits = self._contexts.traits()
        self._echoed = self._echoes()
        self._shortfalls = self._rivals()

    def __iter__(self) -> Iterator[tuple[slice, dict[str, Floats]]]:
        """Some pairs at a time, with each feature of each."""
        for start in range(0, len(self.first), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            first, second = self.first[some], self.second[some]
            found = dict(self._shared(first, second))
            sided = [
                *self._sided(first, second),
                *((name, (own[first], own[second])) for name, own in self._traits.items()),
                *((name, own[:, some]) for name, own in self._shortfalls.items()),
            ]
            for name, (ours, theirs) in sided:
                found[f"least {name}"] = np.minimum(ours, theirs)
                found[f"most {name}"] = np.maximum(ours, theirs)
            yield some, found

    def _shared(self, first: Ints, second: Ints) -> Named:
        batch, contexts = self._batch, self._contexts
        together = self._documents[first] == self._documents[second]
        yield "same document", together
        yield "same sentence", self._sentences[first] == self._sentences[second]
        near = batch.passage_of[first] == batch.passage_of[second]
        distance = np.where(near, abs(contexts.start[first] - contexts.start[second]), 500)
        yield "distance", together * np.log1p(distance)

        count = len(batch.parts)
        codes = batch.passage_of[first] * count + batch.passage_of[second]
        distinct, back = np.unique(codes, return_inverse=True)
        left, right = np.divmod(distinct, count)
        yield "likeness", batch.likeness[left, right][back]
        yield "shared neighbours", overlaps(self._circles, self._circles, left, right)[back]
        yield "shared names", overlaps(contexts.names, contexts.names, left, right)[back]
        for name, own in contexts.subjects.items():
            whole = own.sum(axis=1)
            ways = (left, right), (right, left)
            missing = [(whole[a] - overlaps(own, contexts.present, a, b))[back] for a, b in ways]
            yield f"least opening {name} missing", np.minimum(*missing)
            yield f"most opening {name} missing", np.maximum(*missing)
        dated = (self._written[left] > 0) & (self._written[right] > 0)
        dated &= self._sources[left] != self._sources[right]
        brevity = 1 / (1 + (np.maximum(contexts.sizes[left], contexts.sizes[right]) / _BRIEF) ** 4)
        # Items that agree on the place, and on the toll or the day, are more than look-alikes.
        facts = self._agree("count", first, second) | self._agree("day", first, second)
        facts &= self._agree("site", first, second)
        yield "dated items", (dated * brevity)[back] * np.where(facts, 0.6, 1)
        # A late report that gives the event's day is as good as one of that day.
        lapse = abs(self._written[left] - self._written[right])[back].clip(max=_LONG_AFTER)
        lapse = np.minimum(lapse, abs(self._days[first] - self._days[second]))
        yield "lapse", dated[back] * np.log1p(lapse)

        for name in "head", "word", "type", "count", "realis", "site":
            own, same = self._labels[name], self._agree(name, first, second)
            yield f"same {name}", same
            yield f"other {name}", (own[first] > 0) & (own[second] > 0) & ~same
        for name, bag in contexts.bags.items():
            filled = np.diff(bag.indptr) > 0
            yield f"both {name}", filled[first] & filled[second]
            yield f"overlap {name}", overlaps(bag, bag, first, second)
        for name, bag in self._echoed.items():
            yield f"echoed {name}", overlaps(bag, bag, first, second)
        for name, vectors in self._vectors.items():
            yield f"meaning {name}", cosines(vectors, first, second)
        sure = np.minimum(self._traits["confidence"][first], self._traits["confidence"][second])
        yield "meaning sure type", sure * cosines(self._vectors["type"], first, second)
        for number, own in enumerate(self._kinds):
            yield f"kind {number}", own[first] + own[second]

    def _agree(self, name: str, first: Ints, second: Ints) -> NDArray[np.bool_]:
        own = self._labels[name]
        same: NDArray[np.bool_] = (own[first] == own[second]) & (own[first] > 0)
        return same

    def _sided(self, first: Ints, second: Ints) -> Iterator[tuple[str, list[Floats]]]:
        """How much of what is around each mention the other's sentence or passage has."""
        ways, passages = ((first, second), (second, first)), self._batch.passage_of
        for name in "trigger", "near", "participants":
            own = self._squares[name]
            yield f"{name} in sentence", [overlaps(own, self._in_sentence, a, b) for a, b in ways]
        for name in "near", "names", "numbers", "participants", PLACE, TIME:
            own, present = self._squares[name], self._contexts.present
            whole = np.diff(own.indptr) > 0
            missing = [whole[a] - overlaps(own, present, a, passages[b]) for a, b in ways]
            yield f"{name} not in passage", missing

    def _echoes(self) -> dict[str, csr_array]:
        """Each mention's context with those of the same word nearby, which is far less sparse."""
        batch, count = self._batch, len(self._batch.keys)
        same = batch.heads[self.first] == batch.heads[self.second]
        rows = np.concatenate([self.first[same], self.second[same]])
        columns = np.concatenate([self.second[same], self.first[same]])
        shares = np.zeros(0)
        if len(rows):
            likeness = batch.likeness[batch.passage_of[rows], batch.passage_of[columns]]
            shares = (2 * likeness).clip(max=1)
        total = np.bincount(rows, shares, count)
        self._traits["echoes"] = np.log1p(total)
        self._traits["echo rate"] = np.log1p(total / batch.likeness.sum(axis=1)[batch.passage_of])
        kept = best_of_each(rows, shares, np.full(count, _ECHOES))
        mixing = csr_array((shares[kept], (rows[kept], columns[kept])), (count, count))
        mixing += eye_array(count)
        bags = {name: self._contexts.bags[name] for name in ("near", "before", "after")}
        for name, own in ("sentences", self._sentences), ("passages", batch.passage_of):
            bags[name] = counted(np.arange(count), own, (count, own.max() + 1))
        return {name: unit(mixing @ bag) for name, bag in bags.items()}

    def _rivals(self) -> dict[str, Floats]:
        """How far short a pair falls of each mention's best match in the other's surroundings."""
        near = self._contexts.bags["near"]
        match = self._closeness + overlaps(near, near, self.first, self.second) / 2
        ours = np.concatenate([self.first, self.second])
        theirs, match = np.concatenate([self.second, self.first]), np.tile(match, 2)
        found = {}
        for name, own in ("passage", self._batch.passage_of), ("sentence", self._sentences):
            groups = np.unique(ours * (own.max() + 1) + own[theirs], return_inverse=True)[1]
            best = np.full(len(groups), -1.0)
            np.maximum.at(best, groups, match)
            found[f"rival in {name}"] = (best[groups] - match).reshape(2, -1)
        return found


def _stated_day(own: Circumstances) -> int | None:
    return own.days[0] if own.days and own.days_stated and own.days[0] == own.days[1] else None


@lru_cache(maxsize=1024)
def _type_meaning(name: str | None) -> NDArray[np.float32]:
    """What the words of a type's name mean, so that a Killing is near a Death in any ontology."""
    words = terms(_CAPITAL.sub(" ", name or ""))
    total = meanings([each.stem for each in words]).sum(axis=0)
    return np.asarray(total / max(len(words), 1), np.float32).round()
