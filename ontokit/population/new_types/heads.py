"""What is learnt for new types, and how it scores words."""

import json
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from ontokit.model.config import Config
from ontokit.model.pieces import Floats

# Fitting draws a trigger's score to 1 and leaves other words' at -1 or below.
CUT = -0.1
_SLOPE = 4.0  # logits for a unit of score
_STOPS = -0.3  # the score for a word to join a trigger, before any evidence
_SOFTNESS = 3.5  # of the floor under a guess

# A type has six heads. Two find the main word of a trigger: one is guessed, and one fitted to what
# the guess lacks. On each side of that word, another joins the trigger by the sum of a head on it
# and a head on the main word.
GUESS, MAIN, LEFT, RIGHT = 0, 1, 2, 4
HEADS = 6

# A stem's standing with a type: alone it is never the trigger, or the user gave it as one.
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
    standing: NDArray[np.int8]  # [stems + 1, types]
    bias: Floats  # [types], of the guess
    trust: Floats  # [types], in the guess
    embedding_centre: Floats
    hidden_centre: Floats

    def to_bytes(self) -> bytes:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {k: np.ascontiguousarray(v) for k, v in values.items() if not isinstance(v, list)}
        lists = json.dumps({k: v for k, v in values.items() if k not in arrays}).encode()
        return save({**arrays, "lists": np.frombuffer(lists, dtype=np.uint8)})

    @classmethod
    def from_bytes(cls, content: bytes) -> "Heads":
        arrays = load(content)
        return cls(**(json.loads(arrays.pop("lists").tobytes()) | arrays))


def confidence(score: float) -> float:
    """One half at the cut, and never quite sure."""
    return float(1 / (1 + np.exp(_SLOPE * np.tanh(CUT - score))))


def prior(config: Config, scores: Floats, column: int | None) -> Floats:
    """Where a type's head starts: at what the model says of it, if it has a `column` there."""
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
    """Where the heads for a trigger's extent start: the model knows that "took place" is one."""
    continues = scores[:, len(config.types) : config.realis_columns.start].max(1, initial=0)
    start: Floats = _STOPS * (1 - 2 * continues * (side == RIGHT))
    return start
