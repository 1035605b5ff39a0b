"""The chance that two mentions are of one event: a network with one hidden layer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import expit

from ontokit.coreference.words import Floats

WEIGHTS = Path(__file__).with_name("scorer.safetensors")


@dataclass(frozen=True)
class Scorer:
    names: list[str]  # of the features
    hidden: Floats  # [features + 1, units]; the last row is the bias
    output: Floats  # [units + 1]
    threshold: float  # the least mean score of two clusters that are joined

    def __call__(self, features: Mapping[str, Floats]) -> Floats:
        """Rounded, since the last digits of a product of matrices vary with their shapes."""
        inputs = np.array([features[name] for name in self.names]).T
        units = np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)
        scores: Floats = expit(units @ self.output[:-1] + self.output[-1]).round(3)
        return scores


@cache
def shipped_scorer() -> Scorer:
    arrays = load_file(WEIGHTS)
    names = arrays["names"].tobytes().decode().split("\n")
    hidden, output = (arrays[name].astype(np.float64) for name in ("hidden", "output"))
    return Scorer(names, hidden, output, float(arrays["threshold"][0]))
