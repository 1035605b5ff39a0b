"""The words around each mention of a batch, as rows of sparse arrays, and its other traits."""

from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from ontokit.coreference.arrays import cosines, counted, numbered, ranges, unit
from ontokit.coreference.batch import Batch
from ontokit.coreference.words import RAREST, Floats, Ints, meanings
from ontokit.corpus.records import AGENT, PATIENT, PLACE, ROLES
from ontokit.corpus.tense import Form

_NEAR, _NEXT = 4, 2  # terms from the trigger
_TENSES = {
    "past": (Form.PAST, Form.PERFECT, Form.PLUPERFECT),
    "present": (Form.PRESENT,),
    "future": (Form.FUTURE, Form.INFINITIVE),
    "noun": (Form.NOUN,),
}


class Contexts:
    """A position counts the terms of all the batch's passages, one after another."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        stems = list(chain.from_iterable(batch.stems))
        self._terms = numbered(stems)
        self.vocabulary = ["", *dict.fromkeys(stems)]
        self._weights = np.frombuffer(b"".join([each.weights for each in batch.contents]), np.uint8)
        self._names = np.frombuffer(b"".join([each.names for each in batch.contents]), np.uint8)
        self.sizes = np.array(list(map(len, batch.stems)))
        self._shifts = (np.cumsum(self.sizes) - self.sizes)[batch.passage_of]
        spans = np.array([(*each.own, *each.sentence) for each in batch.profiles])
        self.start, self._end, self.opening, self._close = spans.T + self._shifts

        # These have a row for each passage.
        rows = np.repeat(np.arange(len(self.sizes)), self.sizes)
        shape = len(self.sizes), len(self.vocabulary)
        self.present = counted(rows, self._terms, shape).sign()
        named = csr_array((self._weights * self._names / RAREST, (rows, self._terms)), shape)
        self.names = unit(named.sqrt())
        # What opens a text says whom it is about.
        early = self._weights / RAREST / (1 + ranges(self.sizes * 0, self.sizes)[1] / _NEAR)
        self._numbers = np.array([each[:1].isdigit() for each in self.vocabulary])[self._terms]
        first_names = np.zeros(len(rows))
        at = np.flatnonzero(self._names)
        first_names[at[np.unique(rows[at], return_index=True)[1]]] = 1
        subjects = {
            "first name": first_names,
            "rare names": self._names * (self._weights / RAREST) ** 4,
            "opening names": early * self._names,
            "opening numbers": early * self._numbers,
            "opening words": early,
        }
        # Each term's share of what a passage is about.
        self.subjects = {
            name: unit(csr_array((own, (rows, self._terms)), shape)).power(2)
            for name, own in subjects.items()
        }

        self.bags = self._sentence_bags() | self._argument_bags()

    def traits(self) -> dict[str, Floats]:
        """Numbers that describe each mention alone."""
        batch = self._batch
        profiles, passages = batch.profiles, batch.passage_of
        heads = counted(passages, batch.heads, (len(self.sizes), batch.heads.max() + 1))
        spread = (batch.likeness @ heads.sign())[passages, batch.heads]
        weights = np.concatenate([[0], np.cumsum(self._weights, dtype=np.int64)])
        words, own = self._end - self.start, np.arange(len(profiles))
        speech = np.vstack([meanings(["say"]), batch.meanings])
        return {
            "size": np.log1p(self.sizes[passages]),
            "position": np.log1p(self.start - self._shifts),
            "length": np.log1p(self._close - self.opening),
            "rarity": (weights[self._end] - weights[self.start]) / words.clip(1) / RAREST,
            "words": np.log1p(words),
            "repeated": np.log(heads[passages, batch.heads]),
            "spread": spread / batch.likeness.sum(axis=1)[passages],
            "speech": cosines(speech, np.zeros_like(own), own + 1),
            "listed": batch.meanings.any(axis=1),
            "named": np.append(self._names, 0)[self.start] * (words > 0),
            "confidence": np.array([each.confidence for each in profiles]),
            "definite": np.array([each.phrasing.definite is True for each in profiles]),
            "indefinite": np.array([each.phrasing.definite is False for each in profiles]),
            "happened": np.array([each.circumstances.happened is True for each in profiles]),
            "unreal": np.array([each.circumstances.happened is False for each in profiles]),
            "plural": np.array([each.trigger.endswith("s") for each in profiles]),
            "gerund": np.array([each.trigger.endswith("ing") for each in profiles]),
        } | {
            name: np.array([each.phrasing.form in forms for each in profiles])
            for name, forms in _TENSES.items()
        }

    def following_names(self) -> Ints:
        """The name that follows each trigger, as in "Hurricane Beryl", or 0."""
        names = np.append(self._terms * self._names, 0)
        following: Ints = names[self._end] * (self._end < self._close)
        return following

    def people(self) -> csr_array:
        """For each mention, the terms of the names of the people who are its patients."""
        numbers = {stem: number for number, stem in enumerate(self.vocabulary)}
        named = [
            (row, numbers[stem])
            for row, profile in enumerate(self._batch.profiles)
            for stem in profile.people
            if stem in numbers
        ]
        rows, columns = np.array(named, np.int64).reshape(-1, 2).T
        return counted(rows, columns, (len(self.start), len(self.vocabulary)))

    def _sentence_bags(self) -> dict[str, csr_array]:
        rows, at = ranges(self.opening, self._close)
        distance = np.maximum(self.start[rows] - at, at - self._end[rows] + 1)
        around, left = distance > 0, at < self.start[rows]
        fading = around / np.sqrt(distance.clip(1))
        shares = {
            "trigger": ~around,
            "sentence": around,
            "near": fading * (distance <= _NEAR),
            "before": around & (distance <= _NEXT) & left,
            "after": around & (distance <= _NEXT) & ~left,
            "names": fading * self._names[at],
            "numbers": fading * self._numbers[at],
        }
        return {name: self._bag(rows, at, own) for name, own in shares.items()}

    def _argument_bags(self) -> dict[str, csr_array]:
        profiles = self._batch.profiles
        listed = [(row, *each) for row, own in enumerate(profiles) for each in own.arguments]
        owners, roles, first, last = np.array(listed, np.int64).reshape(-1, 4).T
        index, at = ranges(first + self._shifts[owners], last + self._shifts[owners])
        shares = {name: roles[index] == ROLES.index(name) for name in (AGENT, PATIENT, PLACE)}
        shares["participants"] = shares[AGENT] | shares[PATIENT]
        return {name: self._bag(owners[index], at, own) for name, own in shares.items()}

    def _bag(self, rows: Ints, at: Ints, shares: Floats) -> csr_array:
        """Unit rows, in which the term at each position has a share of its weight."""
        kept = np.flatnonzero(shares)
        values = self._weights[at[kept]] / RAREST * shares[kept]
        shape = len(self.start), len(self.vocabulary)
        return unit(csr_array((values, (rows[kept], self._terms[at[kept]])), shape))
