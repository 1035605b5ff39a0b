"""The transitive closure of a set of pairs, in time near the size of the result."""

import numpy as np

from ontokit.reasoning.closure.pairs import (
    EMPTY,
    Pairs,
    PairSet,
    TooMany,
    join,
    objects,
    scramble,
    subjects,
    union,
    without,
)

_SAMPLES = (64, 256, 1024, 2048)  # More nodes are drawn only while the answer is in doubt.


def transitive_closure(edges: Pairs, room: int) -> Pairs:
    """Every (x, y) with a path from x to y.

    Searching along every edge is cubic when most edges are shortcuts, as in a file that was closed
    before. So the search starts with a few edges a node, and takes more only if some are missing.
    """
    used, reached, missing, width = EMPTY, EMPTY, edges, 8
    while len(missing):
        used = union([used, _widest(missing, edges, width)])
        reached = _search(used, room)
        missing = without(missing, reached)
        width *= 4
    return reached


def _widest(candidates: Pairs, edges: Pairs, width: int) -> Pairs:
    """Each subject's `width` edges to the nodes with most edges of their own."""
    starts = subjects(candidates)
    if not (starts[width:] == starts[:-width]).any():
        return candidates
    ends = objects(candidates)
    degrees = np.bincount(subjects(edges), minlength=ends.max() + 1)[ends]
    # A hash breaks ties, or every node of a clique would choose the same few neighbours.
    shares = (degrees + scramble(candidates) / 2.0**64) / (degrees.max() + 2)
    ranks = np.arange(len(starts)) - starts.searchsorted(starts)
    chosen: Pairs = candidates[np.argsort(starts - shares)[ranks < width]]
    return chosen


def _search(edges: Pairs, room: int) -> Pairs:
    """Breadth first, from every node at once."""
    reached, frontier, size = PairSet(edges), edges, len(edges)
    suspect = max(room // 32, 8 * size)
    while len(frontier):
        frontier = reached.add(join(frontier, [edges], room))
        size += len(frontier)
        if size > room:
            raise TooMany
        if size > suspect:
            suspect = room
            if _surely_more(edges, room):
                raise TooMany
    return union(reached.runs())


def _surely_more(edges: Pairs, room: int) -> bool:
    """Whether the reach of a sample of nodes is six standard errors above what `room` allows."""
    nodes, ends = np.unique([subjects(edges), objects(edges)], return_inverse=True)
    if len(nodes) ** 2 <= room:
        return False
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    rows, columns = ends.reshape(2, -1).astype(np.int32)
    graph = csr_array((np.ones(len(edges)), (rows, columns)), shape=(len(nodes), len(nodes)))
    random, reach = np.random.default_rng(0), list[int]()
    for more in _SAMPLES:
        sample = random.integers(len(nodes), size=more).tolist()
        reach += [len(breadth_first_order(graph, node)[0]) - 1 for node in sample]
        excess = np.mean(reach) - room / len(nodes)
        if abs(excess) > 6 * np.std(reach) / len(reach) ** 0.5:
            return bool(excess > 0)
    return False
