"""Fits each type's heads from what is said of it, the records and the background alone."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ontokit.model.config import Config
from ontokit.model.pieces import Floats, Ints
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.encoded_texts import Mark, Material
from ontokit.population.new_types.heads import (
    ATTESTED,
    GUESS,
    HEADS,
    LEFT,
    MAIN,
    MUTED,
    RIGHT,
    Heads,
    joining_prior,
    prior,
)
from ontokit.population.new_types.kernel import Likeness
from ontokit.population.new_types.lexical_rules import wording
from ontokit.population.new_types.solvers import ridge, separate
from ontokit.population.new_types.zero_shot import Guess, guess

_PENALTY, _FEW = 1.0, 6  # With this few triggers the penalty is halved, so that each one counts.
_EXTENT_PENALTY = 1.0
_MAIN_WORD = 0.3  # its share in deciding a trigger's extent
_ANY_TYPE = 0.3  # of a head that is the head for all the records' triggers
_LABEL = 0.6  # the score that a label should reach, with no seed or example
_NAMING = 0.3  # what the word of that label that names the event gains
_PHRASE = 0.6  # the score that the mean of a phrase's words should reach
_SYNONYM = 0.6  # A background word this like a trigger may be one, so it is no negative.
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
        material, likeness, size = self._material, self._likeness, self._likeness.size
        typed = [mark for mark in self._marks if mark.type]
        any_type = self._main(Description("", judged=True), typed, None, None)
        heads = np.zeros((len(types), HEADS, size + self._stems + 1), dtype=np.float32)
        bias, trust = np.zeros((2, len(types)), dtype=np.float32)
        standing = np.zeros((self._stems + 1, len(types)), dtype=np.int8)
        phrases = []
        for number, each in enumerate(types):
            name, own, guessed = each.name, heads[number], None
            marks = [mark for mark in typed if mark.type == name]
            shown = marks + self._passages[name, "examples"].marks
            if name not in known:
                guessed = guess(each, bool(shown), directions.get(name), material, likeness)
                own[GUESS, :size], bias[number], trust[number] = guessed
            own[MAIN] = self._main(each, marks, known.get(name), guessed)
            if marks and name not in known:
                own[MAIN] += _ANY_TYPE * (any_type - own[MAIN])
            for side, shared in self._extents.items():
                own[side : side + 2] = self._extent(shown, side, shared if each.judged else None)
            words = wording(name, shown, material)
            phrases += [(number, [material.stems[n] for n in p]) for p in words.phrases]
            own[MAIN, [size + stem for stem in words.naming]] += _NAMING
            standing[list(words.attested), number] = ATTESTED
            standing[list(words.muted), number] = MUTED
        weights, stems = np.split(heads, [size], axis=2)
        used = np.flatnonzero(stems.any((0, 1)) | standing.any(1))
        return Heads(
            names=[each.name for each in types],
            stems=[material.stems[number] for number in used],
            phrases=phrases,
            companions=_companions(typed),
            weights=likeness.unscaled(weights),
            stem_weights=stems.transpose(2, 0, 1)[[*used, -1]],
            standing=standing[[*used, -1]],
            bias=bias,
            trust=trust,
            embedding_centre=material.space.embedding_centre,
            hidden_centre=material.space.hidden_centre,
        )

    def _main(
        self, type: Description, marks: list[Mark], column: int | None, guessed: Guess | None
    ) -> Floats:
        """The head that finds the main words of `marks`, and of whatever else is said of `type`.

        It makes up what the prior and the guess lack.
        """
        kinds = ("label", "seeds", "examples", "unlike", "familiar")
        label, seeds, examples, unlike, familiar = (self._passages[type.name, k] for k in kinds)
        shown = _single(seeds.marks) + [mark.main for mark in (*examples.marks, *_some(marks))]
        positive = _single(label.marks) + shown
        spared = {row for mark in (*examples.marks, *marks) for row in mark.content}
        others = [row for row in examples.rows if row not in spared] + _single(unlike.marks)
        phrases = [mark for mark in label.marks + seeds.marks if len(mark.rows) > 1]
        # Each group of words, the way in which its scores are bounded, and the bound. NaN keeps a
        # score where it starts: those words are only likely to be what they seem.
        groups = [
            (self._background, -1, np.nan),
            (self._negatives, -1 if type.judged else 0, -1),
            (others, -1, np.nan),
            (_single(familiar.marks), 1, np.nan),
            (positive, 1, 1 if shown else _LABEL),
            ([mark.main for mark in phrases], 1, _PHRASE),
        ]
        cells = [(row, sign, bound) for rows, sign, bound in groups for row in rows]
        places, signs, targets = np.array(cells, dtype=np.float32).T
        rows = places.astype(np.int64)
        own = self._likeness.points(rows[len(self._shared.stems) : len(rows) - len(phrases)])
        points = self._shared.join(own, *map(self._likeness.mean, phrases))
        start = prior(self._config, self._features.words.scores[rows], column)
        lifted = start + (guessed.lifts(points) if guessed else 0)
        doubtful = np.flatnonzero(np.isnan(targets) & (signs < 0))
        signs[doubtful[self._material.resembling(rows[doubtful], positive, _SYNONYM)]] = 0
        signs[np.isin(rows, list(spared)) & (signs < 0)] = 0
        # The guess may know better than the background, but not than the user's own sentences.
        start[: len(self._background)] = lifted[: len(self._background)]
        targets = np.where(np.isnan(targets), np.minimum(start, 1), targets)
        count = max(1, int((signs > 0).sum()))
        penalty = _PENALTY * count / (count + _FEW)
        return separate(points, signs, targets - lifted, penalty, self._stems)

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
