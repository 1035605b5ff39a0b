"""Counts the lexicon from the labels."""

import numpy as np

from ontokit.model.lexicon import Lexicon, contexts
from ontokit.training.data.targets import Dataset

_MOST = np.iinfo(np.uint16).max


def count_lexicon(dataset: Dataset) -> Lexicon:
    """From fully labelled documents, for the words that are a trigger at least once."""
    config, pieces = dataset.config, dataset.pieces
    known = dataset.known.copy()
    for text, document in enumerate(dataset.documents):
        known[pieces.of_text(text)] &= document.complete
    cells = [np.zeros(0, dtype=np.int64)]
    for number, columns in enumerate(config.type_columns):
        positions = np.flatnonzero(known[:, number])
        rows, types = dataset.targets[positions][:, columns].nonzero()
        keys = np.array(contexts(pieces, positions), dtype=np.int64) << 16
        seen = keys[:, np.isin(keys[0], keys[0, rows])] + config.continuation_column(number)
        cells += [seen.ravel(), (keys[:, rows] + columns.start + types).ravel()]
    found, counts = np.unique(np.concatenate(cells), return_counts=True)
    return Lexicon(
        keys=(found >> 16).astype(np.uint32),
        columns=found.astype(np.uint16),
        counts=counts.clip(max=_MOST).astype(np.uint16),
    )
