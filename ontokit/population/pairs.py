"""Which pairs of a document's mentions are scored, and what is known of their places."""

import numpy as np

from ontokit.population.pieces import Ints, Pieces

# Each mention meets the ones just before it and the document's opening ones, which usually name
# its main event. Links can so span the document while the cost stays linear.
NEAR = 28
OPENING = 8

_SENTENCES = np.array([1, 2, 3, 4, 6, 9, 15])
_PIECES = np.array([2, 3, 4, 6, 9, 13, 19, 28, 42, 64, 128])
_SIZES = [len(_SENTENCES) + 1] * 3 + [len(_PIECES) + 1, 2]
FEATURES = sum(_SIZES)
_FIRST_FEATURE = np.cumsum([0, *_SIZES[:-1]])


def candidate_pairs(count: int) -> Ints:
    """Rows of (earlier, later) among `count` mentions in text order."""
    later = np.arange(count)[:, None]
    near = later - np.arange(NEAR, 0, -1)
    opening = np.where(np.arange(OPENING) < near[:, :1], np.arange(OPENING), -1)
    earlier = np.hstack([opening, near])
    rows, columns = np.nonzero(earlier >= 0)
    return np.column_stack([earlier[rows, columns], rows])


def pair_features(pieces: Pieces, text: int, positions: Ints, pairs: Ints) -> Ints:
    """For each pair, indices into one table of `FEATURES` rows.

    They say which sentences the two are in, how far apart they are, and whether they start alike.
    """
    first, second = positions[pairs].T
    start = pieces.first_sentence[text]
    one, other = pieces.sentence_of[first] - start, pieces.sentence_of[second] - start
    features = [np.searchsorted(_SENTENCES, n, "right") for n in (one, other, other - one)]
    features.append(np.searchsorted(_PIECES, second - first, "right"))
    features.append(pieces.ids[first] == pieces.ids[second])
    numbered: Ints = np.column_stack(features) + _FIRST_FEATURE
    return numbered
