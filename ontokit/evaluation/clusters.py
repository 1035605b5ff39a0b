"""Scores of coreference: MUC, B-cubed, CEAF-e, and their mean, the CoNLL score.

The definitions are those of the CoNLL-2012 reference scorer (Pradhan et al., ACL 2014). Singletons
count, and a mention that only one side has is neither added to the other nor dropped.
"""

from collections.abc import Hashable, Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, eye_array, hstack
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from ontokit.evaluation.scores import Score

M = TypeVar("M", bound=Hashable)


def score_clusters(gold: Mapping[M, Hashable], found: Mapping[M, Hashable]) -> dict[str, Score]:
    """Each side gives the cluster of each of its mentions. The scores count clusters."""
    (gold_of, gold_sizes), (found_of, found_sizes) = _numbered(gold), _numbered(found)
    cells = [(gold_of[each], found_of[each]) for each in gold if each in found]
    pairs, shared = np.unique(np.array(cells, int).reshape(-1, 2), axis=0, return_counts=True)
    rows, columns = pairs.T
    counts = len(gold_sizes), len(found_sizes)

    def score(recalled: float, of_gold: int, precise: float, of_found: int) -> Score:
        recall, precision = 100 * recalled / (of_gold or 1), 100 * precise / (of_found or 1)
        f1 = 2 * precision * recall / (precision + recall or 1)
        return Score(precision, recall, f1, *counts)

    links = int((shared - 1).sum())
    recalled = float((shared**2 / gold_sizes[rows]).sum())
    precise = float((shared**2 / found_sizes[columns]).sum())
    dice = 2 * shared / (gold_sizes[rows] + found_sizes[columns])
    aligned = _best_alignment(coo_array((dice, (rows, columns)), counts)) if cells else 0
    scores = {
        "MUC": score(links, len(gold) - counts[0], links, len(found) - counts[1]),
        "B-cubed": score(recalled, len(gold), precise, len(found)),
        "CEAF-e": score(aligned, counts[0], aligned, counts[1]),
    }
    mean = Score.mean(scores.values())
    return scores | {"CoNLL": Score(mean.precision, mean.recall, mean.f1, *counts)}


def _numbered(clusters: Mapping[M, Hashable]) -> tuple[dict[M, int], NDArray[np.int64]]:
    """The number of each mention's cluster, and the size of each cluster."""
    numbers: dict[Hashable, int] = {}
    own = {mention: numbers.setdefault(each, len(numbers)) for mention, each in clusters.items()}
    return own, np.bincount(np.array(list(own.values()), int))


def _best_alignment(similarity: coo_array) -> float:
    """The highest total of a one-to-one matching. It is sparse, so a large corpus fits."""
    count = similarity.shape[0]
    # The solver matches every row and ignores zeros. So each row may take a column of its own,
    # and every weight is raised by 1.
    similarity.data += 1
    weights = hstack([similarity, eye_array(count)], format="csr")
    rows, columns = min_weight_full_bipartite_matching(weights, maximize=True)
    return float(weights[rows, columns].sum() - count)
