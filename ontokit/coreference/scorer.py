"""The chance that two mentions are of one event.

A network with one hidden layer scores most pairs. Two short dated items get a linear model of
their own: such items are written to patterns, so likeness says far less of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import expit

from ontokit.coreference.words import Floats

WEIGHTS = Path(__file__).with_name("scorer.safetensors")
# Reports differ on a toll, but one report seldom gives two. The labels have too few such pairs.
_OTHER_COUNT = 2.0


@dataclass(frozen=True)
class Scorer:
    names: list[str]  # of the features
    hidden: Floats  # [features + 1, units]; the last row is the bias
    output: Floats  # [units + 1]
    for_items: Floats  # [features + 2]; the last two are for the network's logit and the bias
    threshold: float  # the least mean score of two clusters that are joined

    def __call__(self, features: Mapping[str, Floats]) -> Floats:
        """Rounded, since the last digits of a product of matrices vary with their shapes."""
        inputs = np.array([features[name] for name in self.names]).T
        logits, share = self.logits(inputs), features["dated items"]
        of_items = np.column_stack([inputs, logits]) @ self.for_items[:-1] + self.for_items[-1]
        logits = (1 - share) * logits + share * of_items
        logits -= _OTHER_COUNT * (features["same document"] * features["other count"])
        scores: Floats = expit(logits).round(3)
        return scores

    def logits(self, inputs: Floats) -> Floats:
        units = np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)
        logits: Floats = units @ self.output[:-1] + self.output[-1]
        return logits


@cache
def shipped_scorer() -> Scorer:
    arrays = load_file(WEIGHTS)
    names = arrays["names"].tobytes().decode().split("\n")
    weights = (arrays[name].astype(np.float64) for name in ("hidden", "output", "for_items"))
    hidden, output, for_items = weights
    return Scorer(names, hidden, output, for_items, float(arrays["threshold"][0]))
