"""Trains the scorer of mention pairs: python recipe/coreference.py ../shared

Run it again after the shipped model changes, since it learns from that model's annotations.
"""

import argparse
import random
import warnings
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from ontokit import Populator
from ontokit.coreference import Key, group, summarise
from ontokit.coreference.batch import Batch
from ontokit.coreference.features import Features
from ontokit.coreference.grouping import batches
from ontokit.coreference.scorer import WEIGHTS, Scorer
from ontokit.coreference.stories import stories
from ontokit.coreference.summaries import sentences_of
from ontokit.coreference.words import Floats
from ontokit.corpus import Document, Event, read_corpus
from ontokit.evaluation.clusters import score_clusters

SOURCES = ("ecb-plus", "meantime-coreference")
_NETWORKS, _UNITS, _EPOCHS, _DECAY = 4, 16, 5, 1.0
_THRESHOLDS = np.arange(0.15, 0.46, 0.05)

# The features of each pair, whether it is one event, and its weight.
Pairs = tuple[dict[str, Floats], Floats, Floats]


def triggers_only(document: Document) -> Document:
    events = tuple(Event(e.id, e.start, e.end, e.trigger) for e in document.events)
    return replace(document, events=events, relations=(), metadata={})


def annotated(documents: list[Document]) -> list[Document]:
    """With the model's types, realis, arguments, times and places in place of any labels."""
    return list(Populator().annotate([triggers_only(each).to_record() for each in documents]))


def clusters_of(documents: list[Document]) -> dict[Key, str | None]:
    return {(d.id, e.start, e.end): e.cluster for d in documents for e in d.events}


def sentences(documents: list[Document], gold: dict[Key, str | None]) -> list[Document]:
    """Each labelled sentence as a short item of its own. Its mentions are added to `gold`."""
    items = []
    for document in documents:
        events = sorted(document.events, key=lambda each: each.start)
        located = zip(events, sentences_of(document.text, events), strict=True)
        for (start, end), pairs in groupby(located, lambda each: each[1]):
            name = f"{document.id} {start} {end}"
            own = [replace(each.shifted(-start), sentence=None) for each, _ in pairs]
            items.append(Document(name, document.text[start:end], document.date, events=tuple(own)))
            for each in own:
                key = document.id, each.start + start, each.end + start
                gold[name, each.start, each.end] = gold[key]
    return items


def labelled_pairs(labelled: list[Document], read: list[Document]) -> Pairs:
    """Users have corpora of every kind, so each set is seen in several forms."""
    gold, chance = clusters_of(labelled), random.Random(0)
    items = sentences(read, gold)
    forms = [read, list(map(triggers_only, labelled)), chance.sample(items, len(items) // 2)]
    forms += [chance.sample(read, len(read) // 4) for _ in range(3)]
    found = []
    for documents in forms:
        for some in batches(stories(list(map(summarise, documents)))):
            batch = Batch(some, {})
            features, clusters = Features(batch), np.array([gold[key] for key in batch.keys])
            same = clusters[features.first] == clusters[features.second]
            # A large cluster has far more pairs than it has say in the scores.
            _, own, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
            weights = (sizes[own[features.first]] * sizes[own[features.second]]) ** -0.125
            found += [(values, same[part], weights[part]) for part, values in features]
    return concatenated(found)


def concatenated(parts: list[Pairs]) -> Pairs:
    features, labels, weights = zip(*parts, strict=True)
    columns = {n: np.concatenate([f[n] for f in features], dtype=np.float32) for n in features[0]}
    return columns, np.concatenate(labels), np.concatenate(weights)


def fit(pairs: Pairs) -> Scorer:
    """The mean of several small networks' logits, which is itself one network."""
    features, labels, importance = pairs
    inputs = np.column_stack(list(features.values())).astype(np.float32)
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
        weights = network.coefs_[0] / spread[:, None]
        hidden.append(np.vstack([weights, network.intercepts_[0] - mean @ weights]))
        output.append(network.coefs_[1][:, 0])
        bias += network.intercepts_[1][0]
    return Scorer(list(features), np.hstack(hidden), np.hstack([*output, bias]) / _NETWORKS, 0.5)


def conll(scorer: Scorer, labelled: list[Document], read: list[Document]) -> float:
    gold = clusters_of(labelled)
    clusters = group(map(summarise, read), scorer=scorer).clusters()
    found = {key: key for key in gold} | {key: keys[0] for keys in clusters for key in keys}
    return score_clusters(gold, found)["CoNLL"].f1


def save(scorer: Scorer) -> None:
    arrays = {
        "names": np.frombuffer("\n".join(scorer.names).encode(), np.uint8),
        "hidden": np.ascontiguousarray(scorer.hidden, np.float32),
        "output": scorer.output.astype(np.float32),
        "threshold": np.array([scorer.threshold]),
    }
    save_file(arrays, WEIGHTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    data = parser.parse_args().shared / "data"

    def both(name: str) -> tuple[list[Document], list[Document]]:
        labelled = list(read_corpus(data / f"{name}.jsonl.gz"))
        return labelled, annotated(labelled)

    scorer = fit(concatenated([labelled_pairs(*both(f"{name}/train")) for name in SOURCES]))
    dev = both("ecb-plus/dev")
    trials = [replace(scorer, threshold=round(float(each), 2)) for each in _THRESHOLDS]
    scores = [conll(each, *dev) for each in trials]
    best = trials[int(np.argmax(scores))]
    print(f"CoNLL F1 {max(scores):.1f} on dev, at the threshold {best.threshold}")
    save(best)


if __name__ == "__main__":
    main()
