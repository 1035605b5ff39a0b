"""The linear heads that are fitted to examples, and the scale of scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ontokit.model.config import Config
from ontokit.model.pieces import Floats, Ints

# Fitting draws a trigger's score to 1 and leaves other words' at -1 or below.
CUT, NEVER = -0.1, -1.0
_SLOPE = 4.0  # The logits in one unit of score.
_LEAK = 0.1  # Below `NEVER` scores fall more slowly, but still rank the types of a given trigger.
_STOPS = -0.3  # The prior score for a word to join a trigger.

# A type with examples has five heads. One corrects the score of a trigger's main word. Two more on
# each side decide whether a neighbouring word joins the trigger: one reads that word, the other
# reads the main word, and their scores are summed.
MAIN, LEFT, RIGHT = 0, 1, 3
HEADS = 5


@dataclass(frozen=True)
class Heads:
    """The last row of `stem_weights` and of `lifts` is for the stems not listed."""

    types: Ints  # the numbers of those that have heads
    stems: list[str]
    companions: list[tuple[str, str]]  # types that the examples put on one trigger
    weights: Floats  # [types, HEADS, features]
    stem_weights: Floats  # [stems + 1, types, HEADS]
    lifts: Floats  # [stems + 1, types]: logits that are added to the guess
    embedding_centre: Floats
    hidden_centre: Floats

    @cached_property
    def stem_rows(self) -> dict[str, int]:
        return {stem: row for row, stem in enumerate(self.stems)}


def as_score(logits: Floats) -> Floats:
    """A logit of 0 is at `CUT`."""
    score = CUT + logits / _SLOPE
    leaky: Floats = np.maximum(score, NEVER + _LEAK * (score - NEVER))
    return leaky


def as_logits(scores: Floats) -> Floats:
    """The inverse of `as_score`."""
    straight: Floats = np.minimum(scores, NEVER + (scores - NEVER) / _LEAK)
    return (_SLOPE * (straight - CUT)).astype(scores.dtype)


def confidence(score: float) -> float:
    """A score as a confidence, which is one half at `CUT` and never reaches 1."""
    return float(1 / (1 + np.exp(_SLOPE * np.tanh(CUT - score))))


def prior(config: Config, scores: Floats, columns: Sequence[int]) -> Floats:
    """A known type's scores by the model's own, each column against its threshold."""
    cuts = np.array([config.inventories[config.column_groups[each]].threshold for each in columns])
    belief = scores[:, list(columns)].clip(1e-6, 1 - 1e-6)
    return as_score(np.log(belief / (1 - belief) * (1 - cuts) / cuts).max(1))


def joining_prior(config: Config, scores: Floats, side: int) -> Floats:
    """The prior score for joining a trigger. The model knows that "took place" is one trigger."""
    continues = scores[:, len(config.types) : config.realis_columns.start].max(1, initial=0)
    start: Floats = _STOPS * (1 - 2 * continues)
    return start if side == RIGHT else np.full_like(start, _STOPS)
