"""Fits each type's heads from what is said of it, the records and the background alone."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ontokit.population.config import Config
from ontokit.population.new_types.features import unit
from ontokit.population.new_types.heads import HEADS, LEFT, MAIN, RIGHT, Heads, joining_prior, prior
from ontokit.population.new_types.material import Mark, Material
from ontokit.population.new_types.solving import Points, ridge, separate
from ontokit.population.pieces import Floats, Ints

# Shares in the likeness of two words.
_HIDDEN, _TRIGGER_VECTOR, _EMBEDDING, _BESIDE = 0.3, 0.15, 0.3, 0.07
_PENALTY = 0.7
_EXTENT_PENALTY = 1.0
_MAIN_WORD = 0.3  # its share in deciding a trigger's extent
_ANY_TYPE = 0.3  # of a head that is the head for all the records' triggers
_NEIGHBOURS = 0.05  # 1 - lambda of Eq 7
_PHRASE = 0.3  # the score that the mean of a phrase's words should reach
_SYNONYM = 0.6  # A background word this like a trigger may be one, so it is no negative.
_REACH = 2.0  # for a type with no seed or example, whose synonyms would otherwise all be missed
_MOST_MARKS = 400  # for one head; the time grows with their cube
_MOST_ALIKE = 20  # unmarked words of one stem in the records


class Fitter:
    """`projection` leads from hidden vectors to trigger vectors."""

    def __init__(self, material: Material, config: Config, projection: Floats) -> None:
        self._material, self._config, self._projection = material, config, projection
        self._features, self._passages = material.features, material.passages
        self._stems = len(material.stems)
        self._background = self._passages["", "background"].rows
        self._metric, self._trigger_length = _metric(
            self._features.context(np.array(self._background)), projection
        )
        shares = np.sqrt(np.array([_EMBEDDING, _BESIDE, _BESIDE], dtype=np.float32))
        self._scale = np.repeat(shares, material.space.embeddings.shape[1])
        self._marks = self._passages["", "complete"].marks + self._passages["", "partial"].marks
        marked = {row for mark in self._marks for row in mark.content}
        unmarked = np.array(
            [r for r in self._passages["", "complete"].rows if r not in marked], int
        )
        negatives = unmarked[_first_of_each(material.stem[unmarked], _MOST_ALIKE)].tolist()
        negatives += sorted({mark.main for mark in self._marks if mark.type})
        self._rows = np.array([*self._background, *negatives])
        self._shared = self._points(self._rows)
        self._extents = {side: self._extent(self._marks, side) for side in (LEFT, RIGHT)}

    def fit(self, columns: Mapping[str, int | None], directions: Mapping[str, Floats]) -> Heads:
        """Heads for the types in `columns`, which gives those that the model knows their own."""
        typed = [mark for mark in self._marks if mark.type]
        labelled = {mark.type for mark in typed}
        any_type = self._main("", typed, None, None) if typed else 0
        heads = np.zeros((len(columns), HEADS, self._shared.dense.shape[1] + self._stems + 1), "f")
        reach = np.zeros(len(columns), dtype=np.float32)
        phrases = []
        for number, (name, column) in enumerate(columns.items()):
            marks = [mark for mark in typed if mark.type == name]
            heads[number, MAIN] = self._main(name, marks, column, directions.get(name))
            if name in labelled and column is None:
                heads[number, MAIN] += _ANY_TYPE * (any_type - heads[number, MAIN])
            marks += self._passages[name, "examples"].marks
            for side, shared in self._extents.items():
                heads[number, side : side + 2] = self._extent(marks, side, shared)
            # Examples know better than a label that Gene expression's trigger is "expression".
            seeds = self._passages[name, "seeds"].marks
            named = seeds + self._passages[name, "label"].marks * (not marks)
            spelt = {tuple(self._material.stem[m.rows]) for m in named if len(m.rows) > 1}
            phrases += [(number, [self._material.stems[n] for n in s]) for s in sorted(spelt)]
            if not marks and not seeds:
                reach[number] = _REACH
                # Only a label's last word may stand for it alone: "recall", but not "product".
                qualifiers = [row for mark in named for row in mark.rows[:-1]]
                heads[
                    number, MAIN, self._shared.dense.shape[1] + self._material.stem[qualifiers]
                ] = -1
        width = len(self._metric)
        context, forms, stems = np.split(heads, [width, width + len(self._scale)], axis=2)
        weights = np.concatenate([context @ self._metric.T, forms * self._scale], axis=2)
        used = np.flatnonzero(stems.any((0, 1)))
        space = self._material.space
        return Heads(
            names=list(columns),
            stems=[self._material.stems[number] for number in used],
            phrases=phrases,
            companions=_companions(typed),
            weights=weights,
            stem_weights=stems.transpose(2, 0, 1)[[*used, -1]],
            reach=reach,
            embedding_centre=space.embedding_centre,
            hidden_centre=space.hidden_centre,
        )

    def _main(
        self, name: str, marks: list[Mark], column: int | None, direction: Floats | None
    ) -> Floats:
        """The head that finds the main words of `marks`, and of whatever else is said of `name`."""
        examples, definition = (self._passages[name, kind] for kind in ("examples", "definition"))
        words = self._passages[name, "label"].marks + self._passages[name, "seeds"].marks
        single = [mark for mark in words if len(mark.rows) == 1]
        positive = [mark.main for mark in (*single, *examples.marks, *_some(marks))]
        spared = {row for mark in (*examples.marks, *marks) for row in mark.content}
        # These words only should not come to look more like the type than they do now.
        others = [row for row in examples.rows if row not in spared]
        others += [m.main for m in self._passages[name, "unlike"].marks if len(m.rows) == 1]
        phrases = [mark for mark in words if len(mark.rows) > 1] + definition.marks

        rows = np.array([*self._rows, *others, *positive], dtype=np.int64)
        own = [self._points(rows[len(self._rows) :]), *map(self._mean, phrases)]
        points = Points(
            np.concatenate([each.dense for each in (self._shared, *own)]),
            np.concatenate([each.stems for each in (self._shared, *own)]),
        )
        rows = np.array([*rows, *(mark.main for mark in phrases)], dtype=np.int64)
        start = prior(self._config, self._features.words.scores[rows], column)
        first = len(self._rows) + len(others)
        signs = np.where(np.arange(len(rows)) < first, -1, 1).astype(np.float32)
        targets = signs.copy()
        targets[len(rows) - len(phrases) : len(rows) - len(definition.marks)] = _PHRASE
        doubtful = np.r_[: len(self._background), len(self._rows) : first]
        targets[doubtful] = start[doubtful]
        signs[doubtful[self._material.resembling(rows[doubtful], positive, _SYNONYM)]] = 0
        signs[: len(self._rows)][np.isin(self._rows, list(spared))] = 0
        if name and not marks:  # Records that never use a type were not labelled for it.
            signs[len(self._background) : len(self._rows)] = 0

        head = np.zeros(points.dense.shape[1] + self._stems + 1, dtype=np.float32)
        if direction is not None:
            toward = _NEIGHBOURS * direction @ self._projection / self._trigger_length
            head[: len(toward)] = np.linalg.solve(self._metric, toward)
        bounds = targets - start - points.scores(head)
        return head + separate(points, signs, bounds, _PENALTY, self._stems)

    def _extent(self, marks: list[Mark], side: int, start: Floats | None = None) -> Floats:
        """The two heads for one side of a trigger: `start`, corrected by `marks`."""
        step, sentence = 1 if side == RIGHT else -1, self._features.sentence
        cases = [
            (row, mark.main, 1 if row in mark.rows else -1)
            for mark in _some(marks)
            for row in range(mark.main + step, mark.rows[-(step > 0)] + 2 * step, step)
            if 0 <= row < len(sentence) and sentence[row] == sentence[mark.main]
        ]
        rows, mains, joins = np.array(cases, dtype=np.int64).reshape(-1, 3).T
        word, main = self._points(rows), self._points(mains)
        if start is None:
            start = np.zeros((2, word.dense.shape[1] + self._stems + 1), dtype=np.float32)
        said = joining_prior(self._config, self._features.words.scores[rows], side)
        missing = joins - said - word.scores(start[0]) - main.scores(start[1])
        kernel = word.likeness(word) + _MAIN_WORD * main.likeness(main)
        shares = ridge(kernel, missing, _EXTENT_PENALTY)
        change = [word.head(shares, self._stems), main.head(_MAIN_WORD * shares, self._stems)]
        return start + np.stack(change)

    def _points(self, rows: Ints) -> Points:
        context, forms = np.split(self._features.dense(rows), [len(self._metric)], axis=1)
        dense = np.hstack([context @ self._metric, forms * self._scale])
        return Points(dense, self._material.stem[rows])

    def _mean(self, mark: Mark) -> Points:
        """Several words as one, so that none of them alone is taken for the trigger."""
        dense = self._points(np.array(mark.content)).dense
        mean = unit(dense.mean(0, keepdims=True)) * np.linalg.norm(dense, axis=1).mean()
        return Points(mean, np.array([-1]))


def _metric(background: Floats, projection: Floats) -> tuple[Floats, float]:
    """A matrix that scales hidden vectors, and the usual length of their trigger vectors.

    It plays down the directions in which all words vary, and up those that tell known types apart.
    """
    spread = np.cov(background.T)
    whitening = np.linalg.inv(spread + 2 * np.eye(len(spread)) * spread.trace() / len(spread))
    typing = projection.T @ projection
    sizes = [float((spread * each).sum()) for each in (whitening, typing)]
    square = _HIDDEN * whitening / sizes[0] + _TRIGGER_VECTOR * typing / sizes[1]
    return np.linalg.cholesky(square).astype(np.float32), sizes[1] ** 0.5


def _some(marks: list[Mark]) -> list[Mark]:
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
