"""What is learnt for new types, and how it scores words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontokit.model.config import Config
from ontokit.model.pieces import Floats
from ontokit.model.weights import Tensors, pack, unpack

# Fitting draws a trigger's score to 1 and leaves other words' at -1 or below.
CUT = -0.1
_SLOPE = 4.0  # The logits in one unit of score.
_STOPS = -0.3  # The prior score for a word to join a trigger.
_SOFTNESS = 3.5  # The sharpness of the softplus that keeps a guess from lowering a score.

# A type has six heads. Two find a trigger's main word: a zero-shot guess, and a head fitted to its
# residual. Two more on each side decide whether a neighbouring word joins the trigger: one reads
# that word, the other reads the main word, and their scores are summed.
GUESS, MAIN, LEFT, RIGHT = 0, 1, 2, 4
HEADS = 6

# A muted stem is never a type's trigger by itself. An attested one was given as a trigger.
MUTED, ATTESTED = -1, 1


@dataclass(frozen=True)
class Heads:
    """Linear heads for `names`. The last row of `stem_weights` is for the stems not listed."""

    names: list[str]
    stems: list[str]
    phrases: list[tuple[int, list[str]]]  # a type, and stems that are its trigger wherever they are
    companions: list[tuple[str, str]]  # types that the examples put on one trigger
    weights: Floats  # [types, HEADS, features]
    stem_weights: Floats  # [stems + 1, types, HEADS]
    stem_status: NDArray[np.int8]  # [stems + 1, types]
    bias: Floats  # [types], of the guess
    trust: Floats  # [types], in the guess
    embedding_centre: Floats
    hidden_centre: Floats

    def to_tensors(self) -> Tensors:
        lists = {name: value for name, value in vars(self).items() if isinstance(value, list)}
        arrays = {k: np.ascontiguousarray(v) for k, v in vars(self).items() if k not in lists}
        return arrays | {"lists": pack(lists)}

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> "Heads":
        return cls(**(unpack(tensors.pop("lists")) | tensors))


def confidence(score: float) -> float:
    """A score as a confidence, which is one half at `CUT` and never reaches 1."""
    return float(1 / (1 + np.exp(_SLOPE * np.tanh(CUT - score))))


def prior(config: Config, scores: Floats, column: int | None) -> Floats:
    """A type's scores before fitting: the model's own if it has a `column` for it, or else -1."""
    if column is None:
        return np.full(len(scores), -1, dtype=np.float32)
    threshold = config.inventories[config.column_groups[column]].threshold
    belief = scores[:, column].clip(1e-6, 1 - 1e-6)
    logit = np.log(belief / (1 - belief) * (1 - threshold) / threshold)
    start: Floats = np.maximum(CUT + logit / _SLOPE, -1)
    return start


def lift(guesses: Floats, bias: Floats | float, trust: Floats | float) -> Floats:
    """What guessed scores add to the prior of -1. A poor guess takes nothing away."""
    return np.asarray(trust * np.logaddexp(0, _SOFTNESS * (guesses + bias + 1)) / _SOFTNESS)


def joining_prior(config: Config, scores: Floats, side: int) -> Floats:
    """The prior score for joining a trigger. The model knows that "took place" is one trigger."""
    continues = scores[:, len(config.types) : config.realis_columns.start].max(1, initial=0)
    start: Floats = _STOPS * (1 - 2 * continues)
    return start if side == RIGHT else np.full_like(start, _STOPS)
