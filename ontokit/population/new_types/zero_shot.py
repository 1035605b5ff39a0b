"""What a new type's label, definition and neighbours say of its triggers, before any fitting."""

from typing import NamedTuple

import numpy as np

from ontokit.model.pieces import Floats
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.encoded_texts import EncodedTexts
from ontokit.population.new_types.heads import lift
from ontokit.population.new_types.kernel import Kernel
from ontokit.population.new_types.solvers import Points
from ontokit.population.new_types.thesaurus import thesaurus
from ontokit.population.new_types.vectors import unit

# A word's score is the bias plus a weighted sum of these features. The weights were tuned.
_BIAS = -2.72
_MEANING = 1.9  # The word's similarity, in the thesaurus, to the type's words.
_EVENT = 0.75  # The share of the word's uses that name an event.
_LABEL = 0.25  # The similarity of its trigger vector to the label's.
_NEIGHBOURS = 0.5  # The similarity of its trigger vector to the neighbouring types' (Eq 7).
_BREADTH = 0.2  # How frequent the rarest word of the label is.
_SPREAD = 0.8  # How far the label's own words are from the type's meaning.

_TRUST = 0.35  # The weight of the guess, once a type has seeds or examples.
_FREQUENT = 5.0  # A label's breadth is 1 from this frequency on.
_LEAST = 0.25  # The least weight of a definition, which it has beside a rare one-word label.


class Guess(NamedTuple):
    weights: Floats  # These apply to scaled features, as in `Points`.
    bias: float
    trust: float

    def lifts(self, points: Points) -> Floats:
        return lift(points.dense @ self.weights, self.bias, self.trust)


def guess(
    type: Description, shown: bool, neighbours: Floats | None, texts: EncodedTexts, kernel: Kernel
) -> Guess:
    """`shown` says that the type has examples, and `neighbours` is its direction by Eq 6."""
    features, projection = texts.features, kernel.projection
    meaning, bias = _meaning(type)
    rows = [row for mark in texts.passages[type.name, "label"].marks for row in mark.content]
    direction = _LABEL * unit(projection @ features.context(np.array(rows, dtype=int)).sum(0))
    if neighbours is not None:
        direction += _NEIGHBOURS * neighbours
    weights = features.weights(direction @ projection, np.append(_MEANING * meaning, _EVENT))
    trust = _TRUST if shown or type.seeds else 1
    return Guess(kernel.scaled(weights), bias, trust)


def _meaning(type: Description) -> tuple[Floats, float]:
    """What the type's words mean together, and the bias that suits it."""
    words = thesaurus()
    own = words.read(type.label)
    # A rare word is exact: an ambush is not just any "attack". A code such as E17 says nothing.
    breadth = min((words.frequencies[own] * (own >= 0)).min(initial=_FREQUENT) / _FREQUENT, 1)
    breadth = 1 if any(map(str.isdigit, type.label)) else breadth
    # Without its unlisted word, "ransomware attack" would stand for any attack.
    label, own = (type.label, own) if (own >= 0).all() else ("", own[:0])
    share = max(breadth, _LEAST) if len(own) == 1 else 1
    seeds = [(seed, len(type.seeds) ** -0.5) for seed in type.seeds]
    meaning = words.meaning([(label, 1), (type.definition, share), *seeds])
    spread = 1 - max(words.directions(own) @ unit(meaning), default=1)
    return meaning, float(_BIAS + _BREADTH * breadth + _SPREAD * spread)
