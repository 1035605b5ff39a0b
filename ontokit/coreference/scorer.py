"""The chance that two mentions are of one event.

One small network scores most pairs. Two short dated items get another: such items are written to
patterns, so their likeness says far less.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit

from ontokit.coreference.follow_ups import SHARE
from ontokit.coreference.words import Floats, packed_lines, unpacked_lines

WEIGHTS = Path(__file__).with_name("scorer.safetensors")
_NETWORKS = ("articles", "items")
# Added to an article's logit, for what the labelled articles show too seldom to be learned.
_PRIORS = {
    "same document": 0.5,  # Many mark few sentences, so an event is seldom told many times over.
    "other count in document": -2.0,  # Reports differ on a toll, but one seldom gives two.
}
# Taken from any logit. The same words of other people and places tell of another event, but the
# labelled texts are seldom that alike.
_STRANGERS = 3.0
_UNKNOWN_PATIENT = 2.0  # if they name other patients, for each whom the other's text never names


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units. The last row of each array is its bias."""

    names: list[str]  # of the features that it reads
    hidden: Floats  # [features + 1, units]
    output: Floats  # [units + 1]

    def logits(self, features: Mapping[str, Floats]) -> Floats:
        inputs = np.array([features[name] for name in self.names]).T
        units = np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)
        logits: Floats = units @ self.output[:-1] + self.output[-1]
        return logits


@dataclass(frozen=True)
class Scorer:
    articles: Network
    items: Network
    threshold: float  # the least mean score of two clusters that are joined

    def __call__(self, features: Mapping[str, Floats]) -> Floats:
        """Rounded, since the last digits of a product of matrices vary with their shapes."""
        logits, share = self.articles.logits(features), features[SHARE]
        logits += sum(weight * features[name] for name, weight in _PRIORS.items())
        if share.any():
            logits = (1 - share) * logits + share * self.items.logits(features)
        logits -= _STRANGERS * features["no name in common"] * (1 - features["same document"])
        logits -= _UNKNOWN_PATIENT * features["unknown patients"]
        scores: Floats = expit(logits).round(3)
        return scores

    def save(self, path: Path) -> None:
        arrays = {"threshold": np.array([self.threshold])}
        for name, network in zip(_NETWORKS, (self.articles, self.items), strict=True):
            arrays |= {
                f"{name}.names": packed_lines(network.names),
                f"{name}.hidden": np.ascontiguousarray(network.hidden, np.float32),
                f"{name}.output": network.output.astype(np.float32),
            }
        save_file(arrays, path)


@cache
def shipped_scorer() -> Scorer:
    arrays = load_file(WEIGHTS)
    articles, items = (
        Network(
            unpacked_lines(arrays[f"{name}.names"]),
            arrays[f"{name}.hidden"].astype(np.float64),
            arrays[f"{name}.output"].astype(np.float64),
        )
        for name in _NETWORKS
    )
    return Scorer(articles, items, float(arrays["threshold"][0]))
