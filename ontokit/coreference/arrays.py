"""Operations on many ranges or pairs at once."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array
from scipy.sparse.csgraph import connected_components

from ontokit.coreference.words import Floats, Ints

Named = tuple[str, NDArray[Any]]  # a feature, and its value for each pair

_AT_ONCE = 50_000


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """For every number of every range in turn: the index of its range, and the number."""
    sizes = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners]


def numbered(values: Sequence[object]) -> Ints:
    """Equal values get the same number, and None gets 0."""
    numbers: dict[object, int] = {None: 0}
    return np.array([numbers.setdefault(each, len(numbers)) for each in values], np.int64)


def distinct(*parts: Ints) -> Ints:
    """The numbers of all the parts, each once and in order. `np.unique` is many times slower."""
    ordered = np.sort(np.concatenate(parts))
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))


def agree(labels: Ints, first: Ints, second: Ints) -> NDArray[np.bool_]:
    """For each pair, whether the two have the same label. 0 means that it is unknown."""
    same: NDArray[np.bool_] = (labels[first] == labels[second]) & (labels[first] > 0)
    return same


def differ(labels: Ints, first: Ints, second: Ints) -> NDArray[np.bool_]:
    """For each pair, whether both labels are known and they are not the same."""
    ours, theirs = labels[first], labels[second]
    other: NDArray[np.bool_] = (ours != theirs) & (ours > 0) & (theirs > 0)
    return other


def either(name: str, ours: NDArray[Any], theirs: NDArray[Any]) -> Iterator[Named]:
    """A value of each side of a pair, as two features that do not depend on which is first."""
    yield f"least {name}", np.minimum(ours, theirs)
    yield f"most {name}", np.maximum(ours, theirs)


def highest(groups: Ints, values: NDArray[Any]) -> Floats:
    """For each value, the highest of its group, or 0 if that is higher."""
    best = np.zeros(groups.max(initial=0) + 1)
    np.maximum.at(best, groups, values.astype(np.float64))
    return best[groups]


def best_of_each(owners: Ints, scores: Floats, allowed: Ints) -> Ints:
    """The indexes of each owner's `allowed` highest scores. The earlier wins a tie."""
    order = np.lexsort((-scores, owners))
    ranks = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    best: Ints = order[ranks < allowed[owners[order]]]
    return best


def counted(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """How often each cell is listed."""
    return csr_array((np.ones(len(rows)), (rows, columns)), shape)


def unit(rows: csr_array) -> csr_array:
    """Each row scaled to a length of 1, unless it is empty."""
    lengths = np.sqrt(rows.power(2).sum(axis=1)).clip(1e-9)
    scaled = csr_array(diags_array(1 / lengths) @ rows)
    scaled.sort_indices()
    return scaled


def components(count: int, first: Ints, second: Ints) -> Ints:
    """The number of each node's connected component."""
    links = counted(first, second, (count, count))
    labels: Ints = connected_components(links, directed=False)[1].astype(np.int64)
    return labels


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
    lengths = np.linalg.norm(vectors.astype(np.float64), axis=1).clip(1e-9)
    found = np.empty(len(first))
    for start in range(0, len(first), _AT_ONCE):
        own = slice(start, start + _AT_ONCE)
        found[own] = np.einsum("nd,nd->n", vectors[first[own]], vectors[second[own]])
    found /= lengths[first] * lengths[second]
    return found
