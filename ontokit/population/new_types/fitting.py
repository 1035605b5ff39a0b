"""Fits each type's heads from what is said of it, the records and the background alone."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ontokit.model.config import Config
from ontokit.model.pieces import Floats, Ints
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.encoded_texts import EncodedTexts, Mark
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
from ontokit.population.new_types.kernel import Kernel
from ontokit.population.new_types.lexical_rules import lexical_rules
from ontokit.population.new_types.solvers import fit_svm, ridge
from ontokit.population.new_types.zero_shot import Guess, guess

_PENALTY, _FEW = 1.0, 6  # With this few triggers the penalty is halved, so that each one counts.
_EXTENT_PENALTY = 1.0
_MAIN_WORD = 0.3  # The weight of the main word in deciding how far a trigger extends.
_ANY_TYPE = 0.3  # A head is moved this far towards the one that finds triggers of any type.
_LABEL = 0.6  # The score that a label should reach, if its type has no seed or example.
_NAMING = 0.3  # The bonus for the word of such a label that names the event.
_PHRASE = 0.6  # The score that the mean of a phrase's words should reach.
_SYNONYM = 0.6  # A background word this similar to a trigger may be one, so it is no negative.
_MOST_MARKS = 400  # The most triggers that one head is fitted to, as time grows with their cube.
_MOST_ALIKE = 20  # The most unmarked words with one stem that are taken from the records.


class Fitter:
    """Fits heads to `texts`. `projection` maps hidden vectors to trigger vectors."""

    def __init__(self, texts: EncodedTexts, config: Config, projection: Floats) -> None:
        self._texts, self._config = texts, config
        self._kernel = Kernel(texts, projection)
        self._features, self._passages = texts.features, texts.passages
        self._stems = len(texts.stems)
        self._background = self._passages["", "background"].rows
        self._marks = self._passages["", "complete"].marks + self._passages["", "partial"].marks
        marked = {row for mark in self._marks for row in mark.content}
        complete = self._passages["", "complete"].rows
        unmarked = np.array([row for row in complete if row not in marked], dtype=np.int64)
        negatives = unmarked[_first_of_each(texts.stem[unmarked], _MOST_ALIKE)].tolist()
        self._negatives = negatives + sorted({mark.main for mark in self._marks if mark.type})
        self._shared = self._kernel.points(np.array([*self._background, *self._negatives]))
        self._extents = {side: self._extent(self._marks, side) for side in (LEFT, RIGHT)}

    def fit(
        self,
        types: Sequence[Description],
        known: Mapping[str, int],
        directions: Mapping[str, Floats],
    ) -> Heads:
        """`known` gives the columns of the model's own types, and `directions` those of Eq 6."""
        texts, kernel, size = self._texts, self._kernel, self._kernel.size
        typed = [mark for mark in self._marks if mark.type]
        any_type = self._main(Description("", labelled=True), typed, None, None)
        heads = np.zeros((len(types), HEADS, size + self._stems + 1), dtype=np.float32)
        bias, trust = np.zeros((2, len(types)), dtype=np.float32)
        stem_status = np.zeros((self._stems + 1, len(types)), dtype=np.int8)
        phrases = []
        for number, each in enumerate(types):
            name, own, guessed = each.name, heads[number], None
            marks = [mark for mark in typed if mark.type == name]
            shown = marks + self._passages[name, "examples"].marks
            if name not in known:
                guessed = guess(each, bool(shown), directions.get(name), texts, kernel)
                own[GUESS, :size], bias[number], trust[number] = guessed
            own[MAIN] = self._main(each, marks, known.get(name), guessed)
            if marks and name not in known:
                own[MAIN] += _ANY_TYPE * (any_type - own[MAIN])
            for side, shared in self._extents.items():
                own[side : side + 2] = self._extent(shown, side, shared if each.labelled else None)
            rules = lexical_rules(name, shown, texts)
            phrases += [(number, [texts.stems[n] for n in p]) for p in rules.phrases]
            own[MAIN, [size + stem for stem in rules.naming]] += _NAMING
            stem_status[list(rules.attested), number] = ATTESTED
            stem_status[list(rules.muted), number] = MUTED
        weights, stems = np.split(heads, [size], axis=2)
        used = np.flatnonzero(stems.any((0, 1)) | stem_status.any(1))
        return Heads(
            names=[each.name for each in types],
            stems=[texts.stems[number] for number in used],
            phrases=phrases,
            companions=_companions(typed),
            weights=kernel.unscaled(weights),
            stem_weights=stems.transpose(2, 0, 1)[[*used, -1]],
            stem_status=stem_status[[*used, -1]],
            bias=bias,
            trust=trust,
            embedding_centre=texts.space.embedding_centre,
            hidden_centre=texts.space.hidden_centre,
        )

    def _main(
        self, type: Description, marks: list[Mark], column: int | None, guessed: Guess | None
    ) -> Floats:
        """The head for the main words of `marks`, and of the type's label, seeds and examples.

        It is fitted to the residual that the prior and the guess leave.
        """
        kinds = ("label", "seeds", "examples", "inherited", "known_seeds")
        label, seeds, examples, inherited, known = (self._passages[type.name, k] for k in kinds)
        shown = _single(seeds.marks) + [mark.main for mark in (*examples.marks, *_sample(marks))]
        positive = _single(label.marks) + shown
        spared = {row for mark in (*examples.marks, *marks) for row in mark.content}
        others = [row for row in examples.rows if row not in spared] + _single(inherited.marks)
        phrases = [mark for mark in label.marks + seeds.marks if len(mark.rows) > 1]
        # Each group of words has a sign (1 for a lower bound on scores, -1 for an upper one) and a
        # bound. Where its labels are uncertain, NaN makes the starting score the bound.
        groups = [
            (self._background, -1, np.nan),
            (self._negatives, -1 if type.labelled else 0, -1),
            (others, -1, np.nan),
            (_single(known.marks), 1, np.nan),
            (positive, 1, 1 if shown else _LABEL),
            ([mark.main for mark in phrases], 1, _PHRASE),
        ]
        cells = [(row, sign, bound) for rows, sign, bound in groups for row in rows]
        places, signs, targets = np.array(cells, dtype=np.float32).T
        rows = places.astype(np.int64)
        own = self._kernel.points(rows[len(self._shared.stems) : len(rows) - len(phrases)])
        points = self._shared.join(own, *map(self._kernel.mean, phrases))
        start = prior(self._config, self._features.words.scores[rows], column)
        lifted = start + (guessed.lifts(points) if guessed else 0)
        doubtful = np.flatnonzero(np.isnan(targets) & (signs < 0))
        signs[doubtful[self._texts.resembling(rows[doubtful], positive, _SYNONYM)]] = 0
        signs[np.isin(rows, list(spared)) & (signs < 0)] = 0
        # The guess may raise the score of a background word, but not of one in the user's text.
        start[: len(self._background)] = lifted[: len(self._background)]
        targets = np.where(np.isnan(targets), np.minimum(start, 1), targets)
        count = max(1, int((signs > 0).sum()))
        penalty = _PENALTY * count / (count + _FEW)
        return fit_svm(points, signs, targets - lifted, penalty, self._stems)

    def _extent(self, marks: list[Mark], side: int, start: Floats | None = None) -> Floats:
        """The two heads for one side of a trigger: `start`, corrected by `marks`."""
        step, edge = (1, -1) if side == RIGHT else (-1, 0)
        sentence = self._features.sentence
        cases = [
            (row, mark.main, 1 if row in mark.rows else -1)
            for mark in _sample(marks)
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


def _single(marks: list[Mark]) -> list[int]:
    return [mark.main for mark in marks if len(mark.rows) == 1]


def _sample(marks: list[Mark]) -> list[Mark]:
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
