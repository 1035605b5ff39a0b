"""Fits each type's heads from what is said of it, the records and the background alone."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ontokit.population.config import Config
from ontokit.population.new_types.english import LIGHT_VERBS
from ontokit.population.new_types.evidence import Description
from ontokit.population.new_types.heads import HEADS, LEFT, MAIN, RIGHT, Heads, joining_prior, prior
from ontokit.population.new_types.likeness import Likeness
from ontokit.population.new_types.material import Mark, Material
from ontokit.population.new_types.solving import ridge, separate
from ontokit.population.pieces import Floats, Ints

_PENALTY, _FEW = 1.0, 6  # With this few triggers the penalty is halved, so that each one counts.
_EXTENT_PENALTY = 1.0
_MAIN_WORD = 0.3  # its share in deciding a trigger's extent
_ANY_TYPE = 0.3  # of a head that is the head for all the records' triggers
_NEIGHBOURS = 0.05  # 1 - lambda of Eq 7
_PHRASE = 0.3  # the score that the mean of a phrase's words should reach
_SYNONYM = 0.6  # A background word this like a trigger may be one, so it is no negative.
_REACH = 1.5  # for a type with no seed or example, whose synonyms would otherwise all be missed
_LAST_WORD = 0.3  # what the last word of such a type's label gains
_EVENTFUL = 0.1  # A word of its definition with less eventfulness names a thing.
_MOST_MARKS = 400  # for one head; the time grows with their cube
_MOST_ALIKE = 20  # unmarked words of one stem in the records


class Fitter:
    """`projection` leads from hidden vectors to trigger vectors."""

    def __init__(self, material: Material, config: Config, projection: Floats) -> None:
        self._material, self._config = material, config
        self._likeness = Likeness(material, projection)
        self._features, self._passages = material.features, material.passages
        self._stems = len(material.stems)
        self._background = self._passages["", "background"].rows
        self._marks = self._passages["", "complete"].marks + self._passages["", "partial"].marks
        marked = {row for mark in self._marks for row in mark.content}
        complete = self._passages["", "complete"].rows
        unmarked = np.array([row for row in complete if row not in marked], dtype=np.int64)
        negatives = unmarked[_first_of_each(material.stem[unmarked], _MOST_ALIKE)].tolist()
        self._negatives = negatives + sorted({mark.main for mark in self._marks if mark.type})
        self._shared = self._likeness.points(np.array([*self._background, *self._negatives]))
        self._extents = {side: self._extent(self._marks, side) for side in (LEFT, RIGHT)}

    def fit(
        self,
        types: Sequence[Description],
        known: Mapping[str, int],
        directions: Mapping[str, Floats],
    ) -> Heads:
        """`known` gives the columns of the model's own types, and `directions` those of Eq 6."""
        typed = [mark for mark in self._marks if mark.type]
        any_type = self._main(Description("", judged=True), typed, None, None)
        size = self._likeness.size
        heads = np.zeros((len(types), HEADS, size + self._stems + 1), dtype=np.float32)
        reach = np.zeros(len(types), dtype=np.float32)
        muted = np.zeros((self._stems + 1, len(types)), dtype=bool)
        phrases = []
        for number, each in enumerate(types):
            name, own = each.name, heads[number]
            marks = [mark for mark in typed if mark.type == name]
            own[MAIN] = self._main(each, marks, known.get(name), directions.get(name))
            if marks and name not in known:
                own[MAIN] += _ANY_TYPE * (any_type - own[MAIN])
            marks += self._passages[name, "examples"].marks
            for side, shared in self._extents.items():
                own[side : side + 2] = self._extent(marks, side, shared if each.judged else None)
            # Examples know better than a label that Gene expression's trigger is "expression".
            seeds = self._passages[name, "seeds"].marks
            named = seeds + self._passages[name, "label"].marks * (not marks)
            spelt = {tuple(self._material.stem[m.rows]) for m in named if len(m.rows) > 1}
            phrases += [(number, [self._material.stems[n] for n in s]) for s in sorted(spelt)]
            if not marks and not seeds and name not in known:
                reach[number] = _REACH
                naming, things = self._wording(name)
                own[MAIN, size + naming] += _LAST_WORD
                muted[things, number] = True
        weights, stems = np.split(heads, [size], axis=2)
        used = np.flatnonzero(stems.any((0, 1)) | muted.any(1))
        space = self._material.space
        return Heads(
            names=[each.name for each in types],
            stems=[self._material.stems[number] for number in used],
            phrases=phrases,
            companions=_companions(typed),
            weights=self._likeness.unscaled(weights),
            stem_weights=stems.transpose(2, 0, 1)[[*used, -1]],
            muted=muted[[*used, -1]],
            reach=reach,
            embedding_centre=space.embedding_centre,
            hidden_centre=space.hidden_centre,
        )

    def _main(
        self, type: Description, marks: list[Mark], column: int | None, direction: Floats | None
    ) -> Floats:
        """The head that finds the main words of `marks`, and of whatever else is said of `type`."""
        kinds = ("label", "seeds", "definition", "examples", "unlike", "familiar")
        label, seeds, definition, examples, unlike, familiar = (
            self._passages[type.name, kind] for kind in kinds
        )
        named = label.marks + seeds.marks
        positive = _single(named) + [mark.main for mark in (*examples.marks, *_some(marks))]
        spared = {row for mark in (*examples.marks, *marks) for row in mark.content}
        others = [row for row in examples.rows if row not in spared] + _single(unlike.marks)
        phrases = [mark for mark in named if len(mark.rows) > 1]
        # Each group of words, the way in which its scores are bounded, and the bound. NaN keeps a
        # score where it starts: those words are only likely to be what they seem.
        groups = [
            (self._background, -1, np.nan),
            (self._negatives, -1 if type.judged else 0, -1),
            (others, -1, np.nan),
            (_single(familiar.marks), 1, np.nan),
            (positive, 1, 1),
            ([mark.main for mark in phrases], 1, _PHRASE),
            ([mark.main for mark in definition.marks], 1, 1),
        ]
        cells = [(row, sign, bound) for rows, sign, bound in groups for row in rows]
        places, signs, targets = np.array(cells, dtype=np.float32).T
        rows, means = places.astype(np.int64), [*phrases, *definition.marks]
        own = self._likeness.points(rows[len(self._shared.stems) : len(rows) - len(means)])
        points = self._shared.join(own, *map(self._likeness.mean, means))
        start = prior(self._config, self._features.words.scores[rows], column)
        doubtful = np.flatnonzero(np.isnan(targets) & (signs < 0))
        signs[doubtful[self._material.resembling(rows[doubtful], positive, _SYNONYM)]] = 0
        signs[np.isin(rows, list(spared)) & (signs < 0)] = 0
        targets = np.where(np.isnan(targets), np.minimum(start, 1), targets)

        head = np.zeros(points.dense.shape[1] + self._stems + 1, dtype=np.float32)
        if direction is not None:
            head[: self._likeness.size] = _NEIGHBOURS * self._likeness.toward(direction)
        bounds = targets - start - points.scores(head)
        count = max(1, int((signs > 0).sum()))
        penalty = _PENALTY * count / (count + _FEW)
        return head + separate(points, signs, bounds, penalty, self._stems)

    def _wording(self, name: str) -> tuple[Ints, Ints]:
        """The stems of a label and definition that name the event, and those that only go with it.

        For Product recall, "A maker takes it back", they are "recall"; "product" and "maker".
        """
        stem, eventful = self._material.stem, self._material.eventful
        label, definition = (self._passages[name, kind].marks for kind in ("label", "definition"))
        last = stem[[mark.rows[-1] for mark in label if mark.rows[-1] in mark.content]]
        last = last[~np.isin(self._material.stems, LIGHT_VERBS)[last]]
        naming = np.setdiff1d(last, stem[self._passages[name, "unlike"].rows])
        things = [row for mark in definition for row in mark.content if eventful[row] < _EVENTFUL]
        things += [row for mark in label if len(mark.rows) > 1 for row in mark.rows]
        return naming, np.setdiff1d(stem[things], naming)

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
        word, main = self._likeness.points(rows), self._likeness.points(mains)
        if start is None:
            start = np.zeros((2, word.dense.shape[1] + self._stems + 1), dtype=np.float32)
        said = joining_prior(self._config, self._features.words.scores[rows], side)
        missing = joins - said - word.scores(start[0]) - main.scores(start[1])
        kernel = word.likeness(word) + _MAIN_WORD * main.likeness(main)
        shares = ridge(kernel, missing, _EXTENT_PENALTY)
        change = [word.head(shares, self._stems), main.head(_MAIN_WORD * shares, self._stems)]
        return start + np.stack(change)


def _single(marks: list[Mark]) -> list[int]:
    return [mark.main for mark in marks if len(mark.rows) == 1]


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
