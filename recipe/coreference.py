"""Trains the scorer of mention pairs: python recipe/coreference.py ../shared

Run it again after the shipped model changes, since it learns from that model's annotations.
"""

import argparse
import warnings
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from coreference_data import (
    Labelled,
    Labels,
    Pairs,
    alike,
    as_feed,
    in_every_form,
    labelled_pairs,
    labels_of_found,
    public,
    with_triggers,
    written,
)
from scipy.special import logit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from ontokit import Populator
from ontokit.coreference import Key, group, summarise
from ontokit.coreference.follow_ups import SHARE
from ontokit.coreference.scorer import WEIGHTS, Network, Scorer
from ontokit.corpus import Document
from ontokit.evaluation.clusters import score_clusters

SOURCES = ("ecb-plus", "meantime-coreference")
ITEMS, ARTICLES = "current-events", "wikinews"  # the corpora of our own labels
# On dev, gun-violence is best with a lower one, and ecb-plus with a higher.
_THRESHOLD = 0.33
# The chance at which two items' mentions are joined. In a story of articles, many pairs dilute
# each mean, and two items have few. On dev, about as many pairs are then joined as should be.
_ITEM_SURENESS = 0.45
_MEMBERS, _UNITS = 8, 16
_RAW_WEIGHT = 2  # The model finds only some of the labelled triggers.
_ITEM_WEIGHT = 2  # The real items would otherwise be swamped by the written ones.
_FOR_ARTICLES = {"alpha": 1.0, "batch_size": 512, "max_iter": 4}
_FOR_ITEMS = {"alpha": 0.5, "batch_size": 128, "max_iter": 10}


def fit(pairs: Pairs, settings: dict[str, float]) -> Network:
    """The mean of several small networks' logits, which is itself one network."""
    inputs = np.column_stack(list(pairs.features.values()))
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0).clip(0.1)
    inputs = (inputs - mean) / spread
    hidden, output, bias = [], [], 0.0
    for seed in range(_MEMBERS):
        member = MLPClassifier((_UNITS,), learning_rate_init=0.003, random_state=seed, **settings)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            member.fit(inputs, pairs.same, pairs.weights / pairs.weights.mean())
        weights = member.coefs_[0] / spread[:, None]
        hidden.append(np.vstack([weights, member.intercepts_[0] - mean @ weights]))
        output.append(member.coefs_[1][:, 0])
        bias += member.intercepts_[1][0]
    return Network(list(pairs.features), np.hstack(hidden), np.hstack([*output, bias]) / _MEMBERS)


def fit_both(mixed: list[Pairs], of_articles: list[Pairs]) -> tuple[Network, Network]:
    """The network for articles, and that for short dated items."""
    pairs = Pairs.joined(mixed)
    of_items = pairs.features[SHARE] >= 0.5
    articles = Pairs.joined([pairs.where(~of_items), *of_articles])
    return fit(articles, _FOR_ARTICLES), fit(pairs.where(of_items), _FOR_ITEMS)


def scorer_of(articles: Network, items: Network, threshold: float, sureness: float) -> Scorer:
    """One in which a pair of items reaches `threshold` when its chance is `sureness`."""
    bias = items.output[-1] + logit(threshold) - logit(sureness)
    return Scorer(articles, replace(items, output=np.append(items.output[:-1], bias)), threshold)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path, help="its folder, if it is not the shipped one")
    parser.add_argument("--test", action="store_true", help="score the held-out items as well")
    options = parser.parse_args()
    data, populator = options.shared / "data", Populator(model=options.model, links=False)

    def given(documents: list[Document], labels: Labels) -> Labelled:
        return list(populator.annotate(with_triggers(documents, labels))), labels

    def raw(documents: list[Document], labels: Labels, reader: Populator = populator) -> Labelled:
        found = list(reader.read(with_triggers(documents, {})))
        return found, labels_of_found(found, labels)

    pairs = _ITEM_WEIGHT * list(labelled_pairs(*raw(*alike(data, ITEMS, "train"))))
    for labelled in (public(data, f"{name}/train") for name in SOURCES):
        pairs += in_every_form(*given(*labelled))
        # In use every sentence has its mentions, and not just the few that were labelled.
        pairs += _RAW_WEIGHT * list(labelled_pairs(*raw(*labelled)))
    running, news = written("running-train"), Populator("news", options.model, links=False)
    for read in given(*running), raw(*running), raw(*running, news):
        pairs += labelled_pairs(*read)
    # A few of the other written reports are as short as items, but they are told as articles.
    articles = product((alike(data, ARTICLES, "train"), written("written")), (given, raw))
    networks = fit_both(pairs, [x for own, read in articles for x in labelled_pairs(*read(*own))])
    scorer = scorer_of(*networks, _THRESHOLD, _ITEM_SURENESS)
    scorer.save(WEIGHTS)

    sets = {name: given(*public(data, f"{name}/dev")) for name in ("ecb-plus", "gun-violence")}
    sets["ecb-plus as a feed"] = as_feed(*sets["ecb-plus"])
    sets |= {name: raw(*alike(data, name, "dev")) for name in (ARTICLES, ITEMS)}
    sets["running stories"] = raw(*written("running-dev"))
    for step in -1, 0, 1:
        threshold, sureness = _THRESHOLD + step * 0.05, _ITEM_SURENESS + step * 0.1
        trial = scorer_of(*networks, threshold, sureness)
        scores = ", ".join(f"{name} {conll(trial, *each):.1f}" for name, each in sets.items())
        right, joined, gold = links(trial, *sets[ITEMS])
        print(f"CoNLL F1 on dev at {threshold:.2f}: {scores}")
        print(f"Items at {sureness:.2f}: {right} right of {joined} joined, of {gold} labelled")
    if options.test:
        right, joined, gold = links(scorer, *raw(*alike(data, ITEMS, "test")))
        print(f"Held-out items: {right} right of {joined} joined, of {gold} labelled")


if __name__ == "__main__":
    main()
