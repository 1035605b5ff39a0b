"""Scores a network on dev data, and finds there the thresholds that it should decide by."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.config import Config
from ontokit.model.encoding import Words, encode
from ontokit.model.lexicon import Lexicon
from ontokit.model.pieces import Bools, Floats
from ontokit.model.torch.network import TorchBackend
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset

_CUTS = np.arange(0.1, 0.96, 0.025).round(3)
_UNTUNED = 0.5
LEAST_EXAMPLES = 10

# Closure multiplies mistakes, so for links precision counts twice as much as recall.
_LINK_BETA = 0.5


def tune(
    backend: TorchBackend, dev: Dataset, schema: Schema, lexicon: Lexicon | None = None
) -> tuple[Config, dict[str, float]]:
    """The config with its best thresholds, and a score for each task that `dev` has labels for."""
    config = backend.config
    wanted = [np.flatnonzero(dev.targets.sum(1)), *(run.positions for run in dev.pairs)]
    words = encode(backend, dev.pieces, _CUTS[0], np.concatenate(wanted))
    targets, known = dev.targets[words.positions].toarray(), dev.known[words.positions]
    scores: dict[str, float] = {}
    inventories = list(config.inventories)
    options = {False: words.scores}
    if lexicon:
        lexical = replace(config, inventories=tuple(replace(i, lexical=True) for i in inventories))
        options[True] = lexicon.adjust(lexical, dev.pieces, words).scores
    for (number, columns), used in product(enumerate(config.type_columns), options):
        guess, truth = (each[known[:, number], columns] for each in (options[used], targets))
        right = truth[np.arange(len(truth)), guess.argmax(1)] > 0
        best = best_cut(guess.max(1), right, int(truth.any(1).sum()), beta=1)
        if best and best[1] > scores.get(f"inventory {number + 1}", -1):
            inventories[number] = replace(inventories[number], threshold=best[0], lexical=used)
            scores[f"inventory {number + 1}"] = best[1]
    if known[:, -1].any():
        guess, truth = (t[known[:, -1], config.realis_columns] for t in (words.scores, targets))
        scores["realis"] = round(100 * float(np.mean(guess.argmax(1) == truth.argmax(1))), 2)
    thresholds = dict.fromkeys((name for name, _ in config.outcomes), _UNTUNED)
    thresholds |= config.link_thresholds
    for name, (cut, score) in _link_cuts(backend, dev, schema, words).items():
        thresholds[name], scores[name] = cut, score
    return replace(config, inventories=tuple(inventories), link_thresholds=thresholds), scores


def _link_cuts(
    backend: TorchBackend, dev: Dataset, schema: Schema, words: Words
) -> dict[str, tuple[float, float]]:
    if not dev.pairs:
        return {}
    outcomes = backend.config.outcomes
    beliefs = [run.predict(backend, words) for run in dev.pairs]
    confidence = np.concatenate(beliefs) @ schema.entailment.matrix(outcomes, outcomes)
    allowed = np.concatenate([run.allowed for run in dev.pairs])
    true, false = LinkLabels(schema.entailment, outcomes).truth(allowed, outcomes)
    cuts = {}
    for name in dict(outcomes):
        decided = (true | false) & [other == name for other, _ in outcomes]
        if best := best_cut(confidence[decided], true[decided], true[decided].sum(), _LINK_BETA):
            cuts[name] = best
    return cuts


def best_cut(
    confidence: Floats, right: Bools, gold: int, beta: float
) -> tuple[float, float] | None:
    """The cut with the best F-score, smoothed over its neighbours, and its own score."""
    if gold < LEAST_EXAMPLES:
        return None
    passing = confidence >= _CUTS[:, None]
    scores = 100 * (1 + beta**2) * (passing & right).sum(1) / (beta**2 * gold + passing.sum(1))
    best = smoothed_best(scores, reach=2)
    return float(_CUTS[best]), round(float(scores[best]), 2)


def smoothed_best(scores: NDArray[np.float64], reach: int) -> int:
    """The place of the best score, when each is summed with `reach` neighbours on each side."""
    sums = np.convolve(np.pad(scores, reach, "edge"), np.ones(2 * reach + 1), "valid")
    return int(sums.argmax())
