"""Trains the scorer of mention pairs: python recipe/coreference.py ../shared

Run it again after the shipped model changes, since it learns from that model's annotations.
"""

import argparse
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from coreference_data import (
    Labels,
    Pairs,
    alike,
    in_every_form,
    labelled_pairs,
    labels_of,
    triggers_only,
)
from safetensors.numpy import save_file
from scipy.special import logit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from ontokit import Populator
from ontokit.coreference import Key, group, summarise
from ontokit.coreference.scorer import WEIGHTS, Scorer
from ontokit.coreference.words import Floats
from ontokit.corpus import Document, read_corpus
from ontokit.evaluation.clusters import score_clusters

SOURCES = ("ecb-plus", "meantime-coreference")
_DATES = ("dated items", "lapse")  # The public corpora have too few dates to learn these from.
_ITEM_SURENESS = 0.35  # the chance at which two items' mentions reach the threshold
_NETWORKS, _UNITS, _EPOCHS, _DECAY = 8, 16, 4, 1.0
# On dev, gun-violence is best with a lower one, and ecb-plus and our own labels with a higher.
_THRESHOLD = 0.2


def fit(pairs: Iterable[Pairs]) -> Scorer:
    """The mean of several small networks' logits, which is itself one network."""
    names, inputs, labels, importance = _stacked(pairs)
    used = np.isin(names, _DATES, invert=True)
    inputs *= used
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0).clip(0.1)
    hidden, output, bias = [], [], 0.0
    for seed in range(_NETWORKS):
        network = MLPClassifier(
            (_UNITS,),
            alpha=_DECAY,
            batch_size=512,
            learning_rate_init=0.003,
            max_iter=_EPOCHS,
            random_state=seed,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit((inputs - mean) / spread, labels, importance / importance.mean())
        weights = network.coefs_[0] * (used / spread)[:, None]
        hidden.append(np.vstack([weights, network.intercepts_[0] - mean @ weights]))
        output.append(network.coefs_[1][:, 0])
        bias += network.intercepts_[1][0]
    last = np.hstack([*output, bias]) / _NETWORKS
    return Scorer(names, np.hstack(hidden), last, np.zeros(len(names) + 2), 0.5)


def fit_items(scorer: Scorer, pairs: Iterable[Pairs]) -> Floats:
    """Logistic regression on the pairs of short dated items."""
    names, inputs, labels, _ = _stacked(pairs)
    items = inputs[:, names.index("dated items")] > 0.5
    inputs = np.column_stack([inputs, scorer.logits(inputs)])[items]
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0).clip(0.1)
    model = LogisticRegression(C=0.01).fit((inputs - mean) / spread, labels[items])
    weights = model.coef_[0] / spread
    return np.append(weights, model.intercept_[0] - mean @ weights)


def with_threshold(scorer: Scorer, for_items: Floats, threshold: float) -> Scorer:
    """The threshold suits articles, whose many pairs dilute the mean; items get their own."""
    bias = for_items[-1] + logit(threshold) - logit(_ITEM_SURENESS)
    return replace(scorer, for_items=np.append(for_items[:-1], bias), threshold=threshold)


def _stacked(pairs: Iterable[Pairs]) -> tuple[list[str], Floats, Floats, Floats]:
    features, labels, weights = zip(*pairs, strict=True)
    inputs = np.vstack([np.column_stack(list(each.values())) for each in features])
    return list(features[0]), inputs, np.concatenate(labels), np.concatenate(weights)


def conll(scorer: Scorer, read: list[Document], labels: Labels) -> float:
    return score_clusters(labels, _grouped(scorer, read, labels))["CoNLL"].f1


def links(scorer: Scorer, read: list[Document], labels: Labels) -> tuple[int, int, int]:
    """Pairs of mentions in two documents: those rightly joined, those joined, those labelled."""
    gold, found = (
        {(a, b) for a in side for b in side if a[0] < b[0] and side[a] == side[b]}
        for side in (labels, _grouped(scorer, read, labels))
    )
    return len(gold & found), len(found), len(gold)


def _grouped(scorer: Scorer, read: list[Document], labels: Labels) -> dict[Key, tuple[int, Key]]:
    clusters = group(map(summarise, read), scorer=scorer).clusters()
    found = {key: keys[0] for keys in clusters for key in keys}
    return {key: (sample, found.get(key, key)) for key, (sample, _) in labels.items()}


def save(scorer: Scorer) -> None:
    arrays = {
        "names": np.frombuffer("\n".join(scorer.names).encode(), np.uint8),
        "hidden": np.ascontiguousarray(scorer.hidden, np.float32),
        "output": scorer.output.astype(np.float32),
        "for_items": scorer.for_items.astype(np.float32),
        "threshold": np.array([scorer.threshold]),
    }
    save_file(arrays, WEIGHTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path, help="its folder, if it is not the shipped one")
    options = parser.parse_args()
    data, populator = options.shared / "data", Populator(model=options.model, links=False)

    def public(name: str) -> tuple[list[Document], Labels]:
        labelled = list(read_corpus(data / f"{name}.jsonl.gz"))
        records = [triggers_only(each).to_record() for each in labelled]
        return list(populator.annotate(records)), labels_of(labelled)

    def ours(split: str) -> tuple[list[Document], Labels]:
        documents, labels = alike(data, split)
        return list(populator.read([each.to_record() for each in documents])), labels

    scorer = fit(each for name in SOURCES for each in in_every_form(*public(f"{name}/train")))
    for_items = fit_items(scorer, labelled_pairs(*ours("train")))
    save(with_threshold(scorer, for_items, _THRESHOLD))
    sets = {name: public(f"{name}/dev") for name in ("ecb-plus", "gun-violence")}
    sets["our own"] = ours("dev")
    for threshold in _THRESHOLD - 0.05, _THRESHOLD, _THRESHOLD + 0.05:
        trial = with_threshold(scorer, for_items, threshold)
        scores = ", ".join(f"{name} {conll(trial, *each):.1f}" for name, each in sets.items())
        print(f"CoNLL F1 on dev at {threshold:.2f}: {scores}")
    right, joined, gold = links(with_threshold(scorer, for_items, _THRESHOLD), *sets["our own"])
    print(f"Across our own items: {right} right of {joined} pairs joined, and of {gold} labelled")


if __name__ == "__main__":
    main()
