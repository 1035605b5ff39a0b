"""Replaces labels with the mean prediction of several teachers, on unlabelled text too.

Annotators disagree, so one network learns some of their noise. The mean of several is smoother, and
a shallower network that learns it beats each of them.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ontokit.model.encoding import Words, encode
from ontokit.model.torch.network import TorchBackend
from ontokit.population.triggers import TriggerDecoder
from ontokit.training.data.targets import Dataset

_FLOOR = 0.003  # A smaller probability is taken as 0.


def distil(dataset: Dataset, teachers: Sequence[TorchBackend], share: float) -> None:
    """Give every word and pair in `dataset` a target. A label keeps `1 - share` of its own."""
    config, pieces = dataset.config, dataset.pieces
    soft_targets = csr_array(dataset.targets.shape, dtype=np.float32)
    labelled = np.flatnonzero(dataset.known[:, -1])
    for teacher in teachers:
        words = encode(teacher, pieces, _FLOOR, labelled, vectors=False)
        rows, columns = np.nonzero(words.scores >= _FLOOR)
        # Dividing the sparse array would give it double precision.
        cells = (words.scores[rows, columns] / len(teachers), (words.positions[rows], columns))
        soft_targets += csr_array(cells, shape=soft_targets.shape)
    if config.outcomes:
        _add_pairs(dataset, soft_targets)
        _score_pairs(dataset, teachers)

    soft_targets = soft_targets.tocoo()
    known = dataset.known[soft_targets.row, config.column_groups[soft_targets.col]]
    soft_targets.data *= np.where(known, share, 1).astype(np.float32)
    dataset.targets = csr_array(dataset.targets * (1 - share) + soft_targets)
    # Realis gets a target only where there may be a trigger.
    triggers = dataset.targets[:, : len(config.types)].sum(1) > 0.1
    dataset.known[:, :-1] = pieces.starts_word[:, None]
    dataset.known[:, -1] |= triggers & bool(config.realis)


def _add_pairs(dataset: Dataset, soft_targets: csr_array) -> None:
    """Pairs among the teachers' own triggers, in the documents that have no labels at all."""
    config = dataset.config
    decoder = TriggerDecoder(config, {name: name for name in config.types})
    positions = np.flatnonzero(
        soft_targets[:, : config.realis_columns.start].sum(1) >= decoder.floor
    )
    scores = soft_targets[positions].toarray()
    found = decoder.events(dataset.pieces, Words(positions, scores, scores[:, :0]))
    for text, (document, mentions) in enumerate(zip(dataset.documents, found, strict=True)):
        if not document.events and not document.complete:
            marked = replace(document, events=tuple(event for _, event in mentions))
            dataset.pairs += dataset.pair_targets(text, marked)


def _score_pairs(dataset: Dataset, teachers: Sequence[TorchBackend]) -> None:
    wanted = np.concatenate([run.positions for run in dataset.pairs])
    sums = [np.zeros(run.allowed.shape, dtype=np.float32) for run in dataset.pairs]
    for teacher in teachers:
        words = encode(teacher, dataset.pieces, np.inf, wanted)
        for total, run in zip(sums, dataset.pairs, strict=True):
            total += run.predict(teacher, words) / len(teachers)
    dataset.pairs = [
        replace(each, soft_targets=s) for each, s in zip(dataset.pairs, sums, strict=True)
    ]
