"""What the scorer sees of a pair of mentions. No feature depends on which of the two is first."""

from itertools import chain

import numpy as np
from scipy.sparse import csr_array, diags_array

from ontokit.coreference.arrays import cosines, overlaps, ranges
from ontokit.coreference.batch import Batch, numbered
from ontokit.coreference.words import RAREST, Floats, Ints, meanings
from ontokit.corpus.records import ROLES

_NEAR, _NEXT = 4, 2  # terms from the trigger


class Features:
    """Holds the mentions of a batch as rows of arrays, so that a pair costs no Python."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        profiles, passages = batch.profiles, batch.passage_of
        stems = list(chain.from_iterable(batch.stems))
        self._terms = numbered(stems)
        vocabulary = ["", *dict.fromkeys(stems)]
        self._shape = len(profiles), len(vocabulary)
        weights = np.frombuffer(b"".join([c.weights for c in batch.contents]), np.uint8) / RAREST
        names = np.frombuffer(b"".join([c.names for c in batch.contents]), np.uint8)
        numbers = np.array([each[:1].isdigit() for each in vocabulary])[self._terms]
        sizes = np.array(list(map(len, batch.stems)))
        shifts = (np.cumsum(sizes) - sizes)[passages]
        spans = np.array([(*each.own, *each.sentence) for each in profiles]).reshape(-1, 4)
        start, end, opening, close = spans.T + shifts
        self._sentence, self._start = opening, start

        rows, at = ranges(opening, close)
        distance = np.maximum(start[rows] - at, at - end[rows] + 1)
        around, left = weights[at] * (distance > 0), at < start[rows]
        fading = around / np.sqrt(distance.clip(1))
        bags = {
            "trigger": weights[at] * (distance <= 0),
            "sentence": around,
            "near": fading * (distance <= _NEAR),
            "before": around * (distance <= _NEXT) * left,
            "after": around * (distance <= _NEXT) * ~left,
            "names": fading * names[at],
            "numbers": fading * numbers[at],
        }
        self._bags = {name: self._bag(rows, at, values) for name, values in bags.items()}
        listed = [(row, *each) for row, own in enumerate(profiles) for each in own.arguments]
        owner, role, first, last = np.array(listed, np.int64).reshape(-1, 4).T
        index, at = ranges(first + shifts[owner], last + shifts[owner])
        for number, name in enumerate(ROLES):
            self._bags[name] = self._bag(owner[index], at, weights[at] * (role[index] == number))
        self._bags["participants"] = self._bag(owner[index], at, weights[at] * (role[index] < 2))

        rows, at = ranges(np.cumsum(sizes) - sizes, np.cumsum(sizes))
        shape = len(sizes), len(vocabulary)
        counts = csr_array((np.ones(len(at)), (rows, self._terms)), shape)
        self._present = counts.sign()
        self._names = _unit(csr_array((weights * names, (rows, self._terms)), shape).sqrt())
        self._circle = _unit(batch.likeness)
        vectors = meanings(vocabulary)
        self._meanings = {
            name: (self._bags[name] @ vectors).round().astype(np.float32)
            for name in ("near", "participants", "sentence")
        }
        self._triggers = numbered([each.trigger for each in profiles])
        self._counts = numbered([each.count for each in profiles])
        self._realis = numbered([each.realis for each in profiles])
        self._documents = numbered([each.summary.id for each in batch.parts])[passages]

        heads = csr_array(
            (np.ones(len(profiles)), (passages, batch.heads)), (len(sizes), batch.heads.max() + 1)
        )
        spread = (batch.likeness @ heads.sign())[passages, batch.heads]
        cumulative = np.concatenate([[0], np.cumsum((weights * RAREST).round())])
        said = np.vstack([meanings(["say"]), batch.meanings])
        own = np.arange(len(profiles))
        self._own = {
            "size": np.log1p(sizes[passages]),
            "position": np.log1p(start - shifts),
            "length": np.log1p(close - opening),
            "rarity": (cumulative[end] - cumulative[start]) / (end - start).clip(1) / RAREST,
            "words": np.log1p(end - start),
            "repeated": np.log(heads[passages, batch.heads]),
            "spread": spread / batch.likeness.sum(axis=1)[passages],
            "speech": cosines(said, np.zeros_like(own), own + 1),
            "listed": batch.meanings.any(axis=1),
            "named": names[start.clip(max=len(names) - 1)] if len(names) else own * 0,
            "definite": np.array([each.article == 2 for each in profiles]),
            "indefinite": np.array([each.article == 1 for each in profiles]),
            "past": np.array([each.trigger.endswith("ed") for each in profiles]),
            "plural": np.array([each.trigger.endswith("s") for each in profiles]),
            "gerund": np.array([each.trigger.endswith("ing") for each in profiles]),
        }

    def of(self, first: Ints, second: Ints) -> dict[str, Floats]:
        """Each feature, for each pair."""
        batch = self._batch
        ours, theirs = batch.passage_of[first], batch.passage_of[second]
        pairs, back = np.unique(ours * len(batch.parts) + theirs, return_inverse=True)
        left, right = np.divmod(pairs, len(batch.parts))
        together = self._documents[first] == self._documents[second]
        found = {
            "same document": together,
            "same sentence": together & (self._sentence[first] == self._sentence[second]),
            "distance": together * np.log1p(abs(self._start[first] - self._start[second])),
            "likeness": batch.likeness[left, right][back],
            "shared neighbours": overlaps(self._circle, self._circle, left, right)[back],
            "shared names": overlaps(self._names, self._names, left, right)[back],
            "same head": batch.heads[first] == batch.heads[second],
            "same word": self._triggers[first] == self._triggers[second],
            "meaning": cosines(batch.meanings, first, second),
        }
        for name, own in ("type", batch.types), ("count", self._counts), ("realis", self._realis):
            known = (own[first] > 0) & (own[second] > 0)
            found[f"same {name}"] = known & (own[first] == own[second])
            found[f"other {name}"] = known & (own[first] != own[second])
        for name, bag in self._bags.items():
            filled = np.diff(bag.indptr) > 0
            found[f"both {name}"] = filled[first] & filled[second]
            found[f"overlap {name}"] = overlaps(bag, bag, first, second)
        for name, vectors in self._meanings.items():
            found[f"meaning {name}"] = cosines(vectors, first, second)

        def both_ways(name: str, forth: Floats, backwards: Floats) -> None:
            found[f"least {name}"] = np.minimum(forth, backwards)
            found[f"most {name}"] = np.maximum(forth, backwards)

        sentences = self._bags["sentence"].sign()
        for name in "trigger", "near", "participants":
            squares = self._bags[name].power(2)
            shares = (
                overlaps(squares, sentences, *each) for each in ((first, second), (second, first))
            )
            both_ways(f"{name} in sentence", *shares)
        for name in "near", "names", "numbers", "participants", "place", "time":
            squares = self._bags[name].power(2)
            whole = squares.sum(axis=1)
            missing = (
                whole[own] - overlaps(squares, self._present, own, other)
                for own, other in ((first, theirs), (second, ours))
            )
            both_ways(f"{name} not in passage", *missing)
        for name, own in self._own.items():
            both_ways(name, own[first], own[second])
        return {name: values.astype(np.float64) for name, values in found.items()}

    def _bag(self, rows: Ints, at: Ints, values: Floats) -> csr_array:
        kept = values > 0
        return _unit(csr_array((values[kept], (rows[kept], self._terms[at[kept]])), self._shape))


def _unit(rows: csr_array) -> csr_array:
    lengths = np.sqrt(rows.power(2).sum(axis=1)).clip(1e-9)
    scaled = csr_array(diags_array(1 / lengths) @ rows)
    scaled.sort_indices()
    return scaled
