"""The inverse-rank vote (section 6), and triggers from the winning tags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ontokit.model.pieces import Floats, Ints
from ontokit.nugget.member import BEGINS, OUTSIDE, TRIGGER
from ontokit.nugget.tagging import Span

# Small enough that the members' mean score only ever breaks a tie.
_TIE = 1e-6


@dataclass(frozen=True)
class Rules:
    """How members' scores become events. All but `combinations` are tuned on dev."""

    weights: dict[str, dict[str, float]]  # by stage and member; without one, it has no vote
    threshold: float = 0.5  # how sure a tagger must be of a word to rank O below B or I
    floor: float = 0.0  # how sure the taggers must be, on average, of a trigger's best word
    joins: bool = False  # whether two triggers that touch are one
    trusted: tuple[str, ...] = ()  # the types for which the seed method has the last word
    combinations: dict[str, tuple[str, ...]] = field(default_factory=dict)


def vote(scores: Mapping[str, Floats], weights: Mapping[str, float]) -> Ints:
    """Each row's label with the highest sum of weight / rank (Eq 1)."""
    totals = _TIE * mean(scores, weights).astype(np.float64)
    for name, own in scores.items():
        ranks = np.argsort(-own, axis=1, kind="stable").argsort(axis=1) + 1
        totals += weights[name] / ranks
    winners: Ints = totals.argmax(1)
    return winners


def mean(scores: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    average: Floats = np.average(list(scores.values()), 0, [weights[name] for name in scores])
    return average


def triggers(
    words: Sequence[Span], scores: Mapping[str, Floats], rules: Rules
) -> dict[Span, float]:
    """The runs of words that the vote puts in a trigger, each with the taggers' mean belief."""
    weights = rules.weights[TRIGGER]
    tags = vote({name: _rescaled(own, rules.threshold) for name, own in scores.items()}, weights)
    belief = 1 - mean(scores, weights)[:, OUTSIDE]
    runs: list[list[int]] = []
    for at in np.flatnonzero(tags != OUTSIDE).tolist():
        touches = bool(runs) and runs[-1][1] == at and words[at].first > 0
        if touches and (rules.joins or tags[at] != BEGINS):
            runs[-1][1] += 1
        else:
            runs.append([at, at + 1])
    found = {words[a]._replace(end=words[b - 1].end): float(belief[a:b].max()) for a, b in runs}
    return {span: sure for span, sure in found.items() if sure >= rules.floor}


def _rescaled(scores: Floats, threshold: float) -> Floats:
    """Rescales O so that it ranks first unless B and I together pass `threshold`."""
    inside = scores[:, OUTSIDE + 1 :]
    outside = inside.max(1) * threshold / (inside.sum(1) + 1e-9) + 1e-9
    return np.column_stack([outside, inside])
