"""What the scorer sees of a pair of mentions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from ontokit.coreference.arrays import (
    Named,
    agree,
    best_of_each,
    cosines,
    counted,
    differ,
    either,
    numbered,
    overlaps,
    unit,
)
from ontokit.coreference.batch import Batch
from ontokit.coreference.companions import companions
from ontokit.coreference.contexts import Contexts
from ontokit.coreference.follow_ups import FollowUps
from ontokit.coreference.passage_features import PassageFeatures
from ontokit.coreference.rivals import rivals
from ontokit.coreference.timing import timing
from ontokit.coreference.words import Floats, Ints, meanings, terms
from ontokit.corpus.records import PLACE

_AT_ONCE = 50_000  # pairs
_ECHOES = 8  # the most mentions of the same word that lend a mention their contexts
_FAR = 500  # the terms that count as lying between two passages of a document
_USAGE = 100  # about the length of a usage vector
_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])")


class Features:
    """The features of all the pairs of a batch. Each depends on the pair's own story alone."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._contexts = batch, Contexts(batch)
        self.first, self.second, closeness = batch.pairs()
        pairs = self.first, self.second
        self._passages = PassageFeatures(batch, self._contexts, *pairs)
        self._items = FollowUps(batch, self._contexts, pairs, self._passages.of_pair, closeness)

        profiles, passages, bags = batch.profiles, batch.passage_of, self._contexts.bags
        self._documents = numbered([each.summary.id for each in batch.parts])[passages]
        located = zip(passages.tolist(), self._contexts.opening.tolist(), strict=True)
        self._sentences = numbered(list(located))
        self._labels = {
            "head": batch.heads,
            "word": numbered([each.trigger for each in profiles]),
            "form": numbered([each.phrasing.form for each in profiles]),
            "type": batch.types,
            "count": numbered([each.count for each in profiles]),
            "realis": numbered([each.realis for each in profiles]),
            "site": numbered([each.circumstances.site for each in profiles]),
        }
        words = meanings(self._contexts.vocabulary)
        self._vectors = {
            "trigger": batch.meanings,
            "usage": batch.usages,
            "type": np.array([_type_meaning(each.type) for each in profiles]),
        } | {
            name: (bags[name] @ words).round().astype(np.float32)
            for name in ("before", "after", "near", "participants", "sentence")
        }
        self._in_sentence = bags["sentence"].sign()
        self._squares = {name: bag.power(2) for name, bag in bags.items()}
        self._people = self._contexts.people()
        self._traits = self._contexts.traits()
        self._traits["usage"] = np.linalg.norm(batch.usages, axis=1) / _USAGE
        self._echoed = self._echoes()
        sentences = self._sentences[self.first], self._sentences[self.second]
        groups = np.unique(sentences[0] * len(profiles) + sentences[1], return_inverse=True)[1]
        apart = closeness * np.not_equal(*sentences)
        # These compare a pair with others, and so are found for all at once.
        self._among_pairs = dict(rivals(batch, self._contexts, *pairs))
        self._among_pairs |= timing(batch, pairs, closeness, groups)
        self._among_pairs |= companions(self._labels, pairs, apart, groups)

    def __iter__(self) -> Iterator[tuple[slice, dict[str, Floats]]]:
        """Some pairs at a time, with each feature of each."""
        for start in range(0, len(self.first), _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            first, second = self.first[some], self.second[some]
            own = (part(first, second) for part in (self._position, self._in_common, self._of_each))
            whole = ((name, values[some]) for name, values in self._among_pairs.items())
            yield some, dict(chain(*own, whole, self._passages.of(some), self._items.of(some)))

    def _position(self, first: Ints, second: Ints) -> Iterator[Named]:
        passages, starts = self._batch.passage_of, self._contexts.start
        together = agree(self._documents, first, second)
        yield "same document", together
        yield "same sentence", agree(self._sentences, first, second)
        distance = abs(starts[first] - starts[second])
        distance[passages[first] != passages[second]] = _FAR
        yield "distance", together * np.log1p(distance)
        yield "other count in document", together & differ(self._labels["count"], first, second)

    def _in_common(self, first: Ints, second: Ints) -> Iterator[Named]:
        for name, own in self._labels.items():
            yield f"same {name}", agree(own, first, second)
            yield f"other {name}", differ(own, first, second)
        bags = self._contexts.bags
        shared = {name: overlaps(bag, bag, first, second) for name, bag in bags.items()}
        for name, bag in bags.items():
            filled = np.diff(bag.indptr) > 0
            yield f"both {name}", filled[first] & filled[second]
            yield f"overlap {name}", shared[name]
        for name, bag in self._echoed.items():
            yield f"echoed {name}", overlaps(bag, bag, first, second)
        recounted = differ(self._labels["count"], first, second)
        # A daily tally has new figures in old words.
        yield "new count in old words", recounted * shared["sentence"] ** 2
        meant = {name: cosines(own, first, second) for name, own in self._vectors.items()}
        yield from ((f"meaning {name}", own) for name, own in meant.items())
        sure = np.minimum(self._traits["confidence"][first], self._traits["confidence"][second])
        yield "meaning sure type", sure * meant["type"]
        lengths = self._traits["usage"]
        yield "usage product", meant["usage"] * lengths[first] * lengths[second]

    def _of_each(self, first: Ints, second: Ints) -> Iterator[Named]:
        """Each mention's traits, and how much of its context the other's surroundings have."""
        for name, trait in self._traits.items():
            yield from either(name, trait[first], trait[second])
        ways, passages = ((first, second), (second, first)), self._batch.passage_of
        for name in "trigger", "near", "participants":
            found = (overlaps(self._squares[name], self._in_sentence, a, b) for a, b in ways)
            yield from either(f"{name} in sentence", *found)
        for name in "near", "names", "numbers", "participants", PLACE:
            own, present = self._squares[name], self._contexts.present
            whole = np.diff(own.indptr) > 0
            missing = (whole[a] - overlaps(own, present, a, passages[b]) for a, b in ways)
            yield from either(f"{name} not in passage", *missing)
        yield "unknown patients", self._unknown_patients(first, second)

    def _unknown_patients(self, first: Ints, second: Ints) -> Floats:
        """If two mentions name different people, how many of the two the other's passage lacks."""
        people, present, passages = self._people, self._contexts.present, self._batch.passage_of
        named = np.diff(people.indptr) > 0
        both = np.flatnonzero(named[first] & named[second])
        both = both[overlaps(people, people, first[both], second[both]) == 0]
        found = np.zeros(len(first))
        for ours, theirs in (first, second), (second, first):
            found[both] += overlaps(people, present, ours[both], passages[theirs[both]]) == 0
        return found

    def _echoes(self) -> dict[str, csr_array]:
        """Each mention's context with those of the same word nearby, which is far less sparse."""
        batch, count = self._batch, len(self._batch.keys)
        same = agree(batch.heads, self.first, self.second)
        rows = np.concatenate([self.first[same], self.second[same]])
        columns = np.concatenate([self.second[same], self.first[same]])
        shares = (2 * np.tile(self._passages.likeness[same], 2)).clip(max=1)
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


@lru_cache(maxsize=1024)
def _type_meaning(name: str | None) -> NDArray[np.float32]:
    """What the words of a type's name mean, so that a Killing is near a Death in any ontology."""
    words = terms(_CAPITAL.sub(" ", name or ""))
    total = meanings([each.stem for each in words]).sum(axis=0)
    return np.asarray(total / max(len(words), 1), np.float32).round()
