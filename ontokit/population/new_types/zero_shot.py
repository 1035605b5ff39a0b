"""What a new type's label, definition and neighbours say of its triggers, before any fitting."""

from typing import NamedTuple

import numpy as np

from ontokit.model.pieces import Floats
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.encoded_texts import Material
from ontokit.population.new_types.heads import lift
from ontokit.population.new_types.kernel import Likeness
from ontokit.population.new_types.solvers import Points
from ontokit.population.new_types.thesaurus import thesaurus
from ontokit.population.new_types.vectors import unit

# A word's score is the bias, plus each weight times its clue. The weights were tuned on episodes.
_BIAS = -2.72
_MEANING = 1.9  # its likeness in the thesaurus to the type's words
_EVENT = 0.75  # the share of its uses that name an event
_LABEL = 0.25  # the likeness of its trigger vector to the label's
_NEIGHBOURS = 0.5  # the same, to the neighbours' (Eq 7)
_BREADTH = 0.2  # how frequent the rarest word of the label is
_SPREAD = 0.8  # how far the label's own words are from the type's meaning

_TRUST = 0.35  # in the guess, once a type has seeds or examples
_FREQUENT = 5.0  # A label's breadth is 1 from this frequency on.
_LEAST = 0.25  # the share of a definition beside the rarest one-word label


class Guess(NamedTuple):
    weights: Floats  # for points
    bias: float
    trust: float

    def lifts(self, points: Points) -> Floats:
        return lift(points.dense @ self.weights, self.bias, self.trust)


def guess(
    type: Description,
    shown: bool,
    neighbours: Floats | None,
    material: Material,
    likeness: Likeness,
) -> Guess:
    """`shown` says that the type has examples, and `neighbours` is its direction by Eq 6."""
    features, projection = material.features, likeness.projection
    meaning, bias = _meaning(type)
    rows = [row for mark in material.passages[type.name, "label"].marks for row in mark.content]
    direction = _LABEL * unit(projection @ features.context(np.array(rows, dtype=int)).sum(0))
    if neighbours is not None:
        direction += _NEIGHBOURS * neighbours
    weights = features.weights(direction @ projection, np.append(_MEANING * meaning, _EVENT))
    trust = _TRUST if shown or type.seeds else 1
    return Guess(likeness.scaled(weights), bias, trust)


def _meaning(type: Description) -> tuple[Floats, float]:
    """What the type's words mean together, and the bias that suits it."""
    book = thesaurus()
    own = book.read(type.label)
    # A rare word is exact: an ambush is not just any "attack". A code such as E17 says nothing.
    breadth = min((book.frequencies[own] * (own >= 0)).min(initial=_FREQUENT) / _FREQUENT, 1)
    breadth = 1 if any(map(str.isdigit, type.label)) else breadth
    # Without its unlisted word, "ransomware attack" would stand for any attack.
    label, own = (type.label, own) if (own >= 0).all() else ("", own[:0])
    share = max(breadth, _LEAST) if len(own) == 1 else 1
    seeds = [(seed, len(type.seeds) ** -0.5) for seed in type.seeds]
    meaning = book.meaning([(label, 1), (type.definition, share), *seeds])
    spread = 1 - max(book.directions(own) @ unit(meaning), default=1)
    return meaning, float(_BIAS + _BREADTH * breadth + _SPREAD * spread)
