"""Which pairs of a document's mentions are scored, and what is known of their places."""

from collections.abc import Iterator

import numpy as np

from ontokit.model.pieces import Ints, Pieces

# Each mention meets the ones just before it and the document's opening ones, which usually name
# its main event. Links can so span the document while the cost stays linear.
NEAR = 28
OPENING = 8

# Pairs are scored in runs, in training too, and the mentions of a run see each other.
PAIRS_IN_RUN = 1200

_SENTENCES = np.array([1, 2, 3, 4, 6, 9, 15])
_PIECES = np.array([2, 3, 4, 6, 9, 13, 19, 28, 42, 64, 128])
_LENGTHS = np.array([5, 7, 10, 14, 20, 29])
_FIFTHS = np.array([1, 2, 3, 4])
_BUCKETS = [_SENTENCES] * 3 + [_PIECES] * 3 + [_LENGTHS, _FIFTHS, np.array([1])]
_SIZES = [len(limits) + 1 for limits in _BUCKETS]
FEATURES, FEATURES_OF_PAIR = sum(_SIZES), len(_SIZES)
_FIRST_FEATURE = np.cumsum([0, *_SIZES[:-1]])


def candidate_pairs(count: int) -> Ints:
    """Rows of (earlier, later) among `count` mentions in text order."""
    later = np.arange(count)[:, None]
    near = later - np.arange(NEAR, 0, -1)
    opening = np.where(np.arange(OPENING) < near[:, :1], np.arange(OPENING), -1)
    earlier = np.hstack([opening, near])
    rows, columns = np.nonzero(earlier >= 0)
    return np.column_stack([earlier[rows, columns], rows])


def pair_runs(
    pieces: Pieces, text: int, positions: Ints, pairs: Ints
) -> Iterator[tuple[slice, Ints, Ints, Ints]]:
    """Each run's rows of `pairs`, its mentions' positions, its pairs among those, and features."""
    for start in range(0, len(pairs), PAIRS_IN_RUN):
        rows = slice(start, start + PAIRS_IN_RUN)
        used, renumbered = np.unique(pairs[rows], return_inverse=True)
        features = _features(pieces, text, positions, pairs[rows])
        yield rows, positions[used], renumbered.reshape(-1, 2), features


def _features(pieces: Pieces, text: int, positions: Ints, pairs: Ints) -> Ints:
    """Each pair's distances and positions, in buckets that index one table of `FEATURES` rows.

    No feature depends on the other mentions, since those vary with the ontology.
    """
    start, end = pieces.first_sentence[text : text + 2]
    ends = positions[pairs.T]
    sentences = pieces.sentence_of[ends]
    measures = [
        *(sentences - start),
        sentences[1] - sentences[0],
        ends[1] - ends[0],
        *(ends - pieces.first_piece[sentences]),
        np.full(len(pairs), end - start),
        5 * (sentences[1] - start) // (end - start),
        pieces.ids[ends[0]] == pieces.ids[ends[1]],
    ]
    buckets = [np.searchsorted(*both, "right") for both in zip(_BUCKETS, measures, strict=True)]
    numbered: Ints = np.column_stack(buckets) + _FIRST_FEATURE
    return numbered
