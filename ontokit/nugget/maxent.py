"""Maximum entropy over feature templates (sections 3.1, 4.1 and 5.1)."""

import warnings
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from ontokit.model.pieces import Floats
from ontokit.model.weights import Tensors, pack, unpack
from ontokit.nugget.member import Examples, Task
from ontokit.nugget.tagging import Span
from ontokit.nugget.templates import features

# The paper keeps features seen more than three times; a small corpus cannot spare the rest.
_LEAST_COUNT, _SPANS_A_COUNT = 4, 2_000
_INVERSE_PENALTY = 0.5
_NEVER = -1e4  # the bias of a label with no example


class MaxEnt:
    def __init__(self, task: Task, state: Tensors) -> None:
        self._task = task
        self._rows: dict[str, int] = {name: n for n, name in enumerate(unpack(state["features"]))}
        # The last row is for every unknown feature.
        self._weights = np.pad(state["weights"], ((0, 1), (0, 0)))
        self._bias = state["bias"]

    def scores(self, spans: Sequence[Span]) -> Floats:
        rows, unknown = self._rows, len(self._rows)
        matrix = _matrix(self._task, spans, lambda name: rows.get(name, unknown))
        scores: Floats = softmax(matrix @ self._weights[: matrix.shape[1]] + self._bias, axis=1)
        return scores

    @staticmethod
    def fit(task: Task, train: Examples, dev: Examples) -> Tensors:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        columns: dict[str, int] = defaultdict(count().__next__)
        matrix = _matrix(task, train.spans, columns.__getitem__)
        least = min(_LEAST_COUNT, len(train.spans) // _SPANS_A_COUNT)
        kept = np.flatnonzero(np.bincount(matrix.indices) >= least)
        weights = np.zeros((len(kept), len(task.labels)), dtype=np.float32)
        bias = np.full(len(task.labels), _NEVER, dtype=np.float32)
        bias[seen := np.unique(train.labels)] = 0
        if len(seen) > 1:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                model = LogisticRegression(C=_INVERSE_PENALTY, tol=1e-6, max_iter=150)
                model.fit(matrix[:, kept], train.labels)
            # For two labels, scikit-learn gives only the second one's weights.
            scored = seen[-len(model.coef_) :]
            weights[:, scored], bias[scored] = model.coef_.T, model.intercept_
        names = list(columns)
        return {"features": pack([names[n] for n in kept]), "weights": weights, "bias": bias}


def _matrix(task: Task, spans: Sequence[Span], column: Callable[[str], int]) -> csr_array:
    values, columns, ends = array("f"), array("i"), array("i", [0])
    for span in spans:
        found = features(task.templates, span)
        values.extend(found.values())
        columns.extend(map(column, found))
        ends.append(len(values))
    return csr_array((np.asarray(values), np.asarray(columns), np.asarray(ends)))
