"""What a reviewer's rejections teach: that one use of one word is not of one type."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ontokit.model.pieces import Bools, Floats, Ints, expand_ranges
from ontokit.model.vectors import products, unit
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.meanings import Uses
from ontokit.population.new_types.senses import read_senses
from ontokit.population.new_types.typical import typical_use

Claim = tuple[int, int]  # a word's row, and a type's number

# A word repeats a mistake if these add up to more than 0. They are a logistic regression's, on the
# dev kinds of benchmarks/rejections.py, and each is measured against the rejected uses.
_BIAS = 1.1
_FARTHER = -3.0  # for how far its sense is, and again for its sentence's subject, as a log ratio
_BETTER_DEFINED = -16.0  # for how much better it fits the type's definition
_SURER = -10.0  # for how much higher its score is
# Where the word's typical use is known, that sum is weighed against how far a use lies towards the
# typical one, in sense and in subject. These were chosen on the same kinds, and on words' senses.
_TYPICAL_BIAS, _SUM, _TOWARDS_SENSE, _TOWARDS_SUBJECT = 0.5, 0.5, -3.0, -2.3

_SCORES = (-0.6, 1.15)  # Beyond these, a difference says no more.
_LEAST_LEAD = -0.25  # Nor does a score that is lower by more than this.
# How far apart the uses of one mistake usually are, in sense and in subject.
_SENSE_SPREAD, _SUBJECT_SPREAD = 0.15, 0.3
_FOCUS = 5.0  # Rejections of one word may be of several mistakes, so the nearest count most.
_SAME = 0.02  # Distances under this are noise.
_SHORT_WAY = 0.03  # So are squared ones under this, between a typical use and the rejected.


@dataclass(frozen=True)
class Claims:
    """Words that are taken for triggers of some types, with all that tells their uses apart."""

    stems: list[str]
    types: Ints
    scores: Floats
    senses: Floats
    subjects: Floats  # the mean sense of the content words in each one's sentence

    @classmethod
    def of(cls, forms: Forms, claims: Sequence[Claim], scores: Floats) -> "Claims":
        """`scores` has one for each of `claims`."""
        rows, types = np.array(claims, dtype=np.int64).reshape(-1, 2).T
        sides = (
            np.searchsorted(forms.sentence, forms.sentence[rows], x) for x in ("left", "right")
        )
        owners, beside = expand_ranges(*sides)
        senses = read_senses(forms, beside)[:, :-1].astype(np.float64)
        subjects = np.zeros((len(rows), senses.shape[1]))
        np.add.at(subjects, owners, senses * forms.is_content[forms.form[beside], None])
        own = senses[beside == rows[owners]]
        return cls(forms.stems_at(rows), types, scores.clip(*_SCORES), own, unit(subjects))


class Vetoes:
    """`accepted` are the types' examples.

    For each type, `defined` has its definition's sense, and `known_as` the model's names for it.
    """

    def __init__(
        self, rejected: Claims, accepted: Uses, defined: Floats, known_as: Sequence[Sequence[str]]
    ) -> None:
        self._rejected, self._accepted, self._defined = rejected, accepted, defined
        self._known_as = known_as
        self._wrong, self._right = _by_word(rejected), _by_word(accepted)

    def among(self, forms: Forms, claims: Sequence[Claim], scores: Floats) -> set[Claim]:
        """The claims that repeat a rejected one. `scores` is by row and type."""
        doubtful = [x for x in claims if (forms.stems[forms.form[x[0]]], x[1]) in self._wrong]
        read = Claims.of(forms, doubtful, np.array([scores[each] for each in doubtful]))
        return {
            doubtful[number]
            for word, own in _by_word(read).items()
            for number in compress(own, self._repeat(word, read, own))
        }

    def _repeat(self, word: tuple[str, int], read: Claims, own: list[int]) -> Bools:
        rejected, wrong, senses = self._rejected, self._wrong[word], read.senses[own]
        likeness = senses @ rejected.senses[wrong].T
        shares = np.exp(_FOCUS * likeness)
        shares /= shares.sum(1, keepdims=True)
        distance = _distance(senses, shares, rejected.senses[wrong], _SENSE_SPREAD)
        distance += _distance(read.subjects[own], shares, rejected.subjects[wrong], _SUBJECT_SPREAD)
        wrong_sense = shares @ rejected.senses[wrong]
        fit = (senses - wrong_sense) @ self._defined[word[1]]
        lead = (read.scores[own] - shares @ rejected.scores[wrong]).clip(_LEAST_LEAD)
        logits = _BIAS + _FARTHER * distance + _BETTER_DEFINED * fit + _SURER * lead
        if (typical := typical_use(self._known_as[word[1]], word[0])) is not None:
            logits = _TYPICAL_BIAS + _SUM * logits
            logits += _TOWARDS_SENSE * _towards(senses, wrong_sense, typical[0])
            wrong_subject = shares @ rejected.subjects[wrong]
            logits += _TOWARDS_SUBJECT * _towards(read.subjects[own], wrong_subject, typical[1])
        right = senses @ self._accepted.senses[self._right.get(word, [])].T
        repeats: Bools = (logits > 0) & (likeness.max(1) > right.max(1, initial=-1))
        return repeats


def _distance(uses: Floats, shares: Floats, rejected: Floats, usual: float) -> Floats:
    """Of each use from its mix of the rejected, as a log ratio to theirs from each other."""
    spread = usual
    if len(rejected) > 1:
        among = 1 - products(rejected, unit(rejected.sum(0) - rejected))
        spread = min(np.mean([*among, usual]), 1.5 * usual)
    distance: Floats = np.log(
        (_SAME + 1 - products(uses, unit(shares @ rejected))) / (_SAME + spread)
    )
    return distance


def _towards(uses: Floats, rejected: Floats, typical: Floats) -> Floats:
    """How far along the way from its mix of the rejected each use is. Halfway is 0."""
    way = typical - rejected
    along: Floats = products(uses - rejected - way / 2, way) / (products(way, way) + _SHORT_WAY)
    return along


def _by_word(uses: Claims | Uses) -> dict[tuple[str, int], list[int]]:
    found = defaultdict(list)
    for number, key in enumerate(zip(uses.stems, uses.types.tolist(), strict=True)):
        found[key].append(number)
    return dict(found)
