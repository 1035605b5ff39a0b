"""Fits each type's heads to its examples, the records and the background alone."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ontokit.model.config import Config
from ontokit.model.pieces import Floats, Ints
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.encoded_texts import EncodedTexts, Mark
from ontokit.population.new_types.heads import (
    CUT,
    HEADS,
    LEFT,
    MAIN,
    RIGHT,
    Heads,
    as_logits,
    joining_prior,
)
from ontokit.population.new_types.kernel import Kernel
from ontokit.population.new_types.solvers import fit_svm, ridge

_PENALTY, _EXTENT_PENALTY = 1.0, 0.5  # on the size of a head
_MAIN_WORD = 0.15  # The weight of the main word in deciding how far a trigger extends.
_EXAMPLE = 1.6  # The least logit of a word in its own examples, on average.
_MOST_MARKS = 400  # The most triggers that one head is fitted to, as time grows with their cube.
_MOST_ALIKE = 20  # The most unmarked words with one stem that are taken from the records.


class Fitter:
    def __init__(self, texts: EncodedTexts, config: Config) -> None:
        self._texts, self._config = texts, config
        self._kernel = Kernel(texts)
        self._features, self._stems = texts.features, len(texts.stems)
        self._marks = texts.marks["records"]
        unmarked = np.array(texts.unmarked, dtype=np.int64)
        negatives = unmarked[_first_of_each(texts.stem[unmarked], _MOST_ALIKE)].tolist()
        self._negatives = negatives + sorted({mark.main for mark in self._marks if mark.type})
        self._shared = self._kernel.points(np.array([*texts.background, *self._negatives]))
        self._extents = {side: self._extent(self._marks, side) for side in (LEFT, RIGHT)}

    def fit(self, types: Sequence[Description], starts: Mapping[int, Floats]) -> Heads:
        """`starts` has every word's score before fitting, by the number of each type."""
        texts, size = self._texts, self._kernel.size
        shown = {n: marks for n, each in enumerate(types) if (marks := texts.shown(each.name))}
        typed = [mark for mark in self._marks if mark.type]
        heads = np.zeros((len(shown), HEADS, size + self._stems + 1), dtype=np.float32)
        lifts = np.zeros((len(shown), self._stems + 1), dtype=np.float32)
        for own, lift, (number, marks) in zip(heads, lifts, shown.items(), strict=True):
            type = types[number]
            if type.labelled:
                own[MAIN] = self._main(marks, texts.shown(type.name, ["seeds"]), starts[number])
            else:
                lift[:-1] = self._lifts(type, marks, starts[number])
            for side, shared in self._extents.items():
                own[side : side + 2] = self._extent(marks, side, shared if type.labelled else None)
        weights, stems = np.split(heads, [size], axis=2)
        used = np.flatnonzero(stems.any((0, 1)) | lifts.any(0))
        return Heads(
            types=np.array(list(shown), dtype=np.int64),
            stems=[texts.stems[number] for number in used],
            companions=_companions(typed + texts.marks["reviews"]),
            weights=self._kernel.unscaled(weights),
            stem_weights=stems.transpose(2, 0, 1)[[*used, -1]],
            lifts=lifts.T[[*used, -1]],
            embedding_centre=texts.space.embedding_centre,
            hidden_centre=texts.space.hidden_centre,
        )

    def _main(self, marks: list[Mark], seeds: list[Mark], start: Floats) -> Floats:
        """The head for the main words of `marks`, fitted to the residual that `start` leaves.

        It may neither lower the `seeds` nor raise the background, whose labels are uncertain.
        """
        background, positive = self._texts.background, [mark.main for mark in sample(marks)]
        own = positive + [mark.main for mark in seeds]
        rows = np.array([*background, *self._negatives, *own], dtype=np.int64)
        counts = len(background), len(self._negatives), len(positive), len(seeds)
        signs = np.repeat(np.array([-1, -1, 1, 1], dtype=np.float32), counts)
        is_certain = np.repeat([False, True, True, False], counts)
        stem = self._texts.stem
        signs[: len(background)] *= ~np.isin(stem[background], stem[own])
        signs[np.isin(rows, [row for mark in marks for row in mark.content]) & (signs < 0)] = 0
        bounds = np.where(is_certain, signs - start[rows], 0).astype(np.float32)
        points = self._shared.join(self._kernel.points(np.array(own, dtype=np.int64)))
        return fit_svm(points, signs, bounds, _PENALTY, self._stems)

    def _lifts(self, type: Description, marks: list[Mark], start: Floats) -> Floats:
        """The logits that each stem lacks for its examples to be found.

        The guess doubts a word that seldom names an event, as "redundancies". An example shows
        that this one does, and the guess still tells its senses apart.
        """
        rows = np.array([mark.main for mark in marks])
        if type.heads:  # What is found already teaches a known type nothing.
            rows = rows[start[rows] <= CUT]
        stems = self._texts.stem[rows]
        lacking = np.bincount(stems, _EXAMPLE - as_logits(start[rows]), self._stems)
        lifts: Floats = lacking.clip(0) / np.bincount(stems, minlength=self._stems).clip(1)
        return lifts

    def _extent(self, marks: list[Mark], side: int, start: Floats | None = None) -> Floats:
        """The two heads for one side of a trigger: `start`, corrected by `marks`."""
        step, edge = (1, -1) if side == RIGHT else (-1, 0)
        sentence = self._texts.forms.sentence
        cases = [
            (row, mark.main, 1 if row in mark.rows else -1)
            for mark in sample(marks)
            for row in range(mark.main + step, mark.rows[edge] + 2 * step, step)
            if 0 <= row < len(sentence) and sentence[row] == sentence[mark.main]
        ]
        rows, mains, joins = np.array(cases, dtype=np.int64).reshape(-1, 3).T
        word, main = self._kernel.points(rows), self._kernel.points(mains)
        if start is None:
            start = np.zeros((2, word.dense.shape[1] + self._stems + 1), dtype=np.float32)
        prior_scores = joining_prior(self._config, self._features.words.scores[rows], side)
        missing = joins - prior_scores - word.scores(start[0]) - main.scores(start[1])
        gram = word.kernel(word) + _MAIN_WORD * main.kernel(main)
        shares = ridge(gram, missing, _EXTENT_PENALTY)
        change = [word.head(shares, self._stems), main.head(_MAIN_WORD * shares, self._stems)]
        return start + np.stack(change)


def sample(marks: list[Mark]) -> list[Mark]:
    """As many as one type learns from."""
    return marks[:: 1 + len(marks) // (_MOST_MARKS + 1)]


def _first_of_each(values: Ints, most: int) -> Ints:
    order = np.argsort(values, kind="stable")
    rank = np.arange(len(order)) - np.searchsorted(values[order], values[order])
    return np.sort(order[rank < most])


def _companions(marks: Sequence[Mark]) -> list[tuple[str, str]]:
    on_trigger: dict[int, set[str]] = {}
    for mark in marks:
        on_trigger.setdefault(mark.main, set()).add(mark.type or "")
    return sorted(
        {pair for names in on_trigger.values() for pair in combinations(sorted(names), 2)}
    )
