"""Operations on many ranges or pairs at once."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontokit.coreference.words import Floats, Ints

_AT_ONCE = 50_000


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """For every number of every range in turn: the index of its range, and the number."""
    sizes = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners]


def overlaps(left: csr_array, right: csr_array, first: Ints, second: Ints) -> Floats:
    """The product of row `first` of `left` and row `second` of `right`, for each pair.

    It is rounded, since the order of the sum depends on what other rows there are.
    """
    found = np.empty(len(first))
    for start in range(0, len(first), _AT_ONCE):
        own = slice(start, start + _AT_ONCE)
        found[own] = left[first[own]].multiply(right[second[own]]).sum(axis=1)
    return found.round(6)


def cosines(vectors: NDArray[np.float32], first: Ints, second: Ints) -> Floats:
    """The cosine of rows `first` and `second`, for each pair; 0 if either is all zeros."""
    lengths = np.sqrt(np.einsum("nd,nd->n", vectors, vectors, dtype=np.float64)).clip(1e-9)
    found = np.empty(len(first))
    for start in range(0, len(first), _AT_ONCE):
        own = slice(start, start + _AT_ONCE)
        found[own] = np.einsum("nd,nd->n", vectors[first[own]], vectors[second[own]])
    return found / (lengths[first] * lengths[second])
