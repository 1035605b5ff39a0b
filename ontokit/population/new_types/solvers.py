"""Fits one linear head to some words. They are few, so it is solved exactly, in the dual."""

from dataclasses import dataclass

import numpy as np

from ontokit.model.pieces import Floats, Ints

STEM_SHARE = 0.2  # What a shared stem adds to the similarity of two words.

_ROUNDS = 12
_NEW_IN_ROUND = 150
_SLACK = 0.02


@dataclass(frozen=True)
class Points:
    """Words to learn from: their scaled features, and their stems' numbers, or -1."""

    dense: Floats
    stems: Ints

    def join(self, *others: "Points") -> "Points":
        parts = (self, *others)
        return Points(np.vstack([p.dense for p in parts]), np.hstack([p.stems for p in parts]))

    def __getitem__(self, rows: Ints) -> "Points":
        return Points(self.dense[rows], self.stems[rows])

    def kernel(self, other: "Points") -> Floats:
        same = (self.stems[:, None] == other.stems) & (other.stems >= 0)
        kernel: Floats = self.dense @ other.dense.T + np.float32(STEM_SHARE) * same
        return kernel

    def head(self, shares: Floats, stems: int) -> Floats:
        """The weights of the features, then of each stem, then a zero for no stem."""
        listed = self.stems >= 0
        by_stem = np.bincount(self.stems[listed], shares[listed] * STEM_SHARE, stems + 1)
        return np.concatenate([shares @ self.dense, by_stem], dtype=np.float32)

    def scores(self, head: Floats) -> Floats:
        scores: Floats = self.dense @ head[: self.dense.shape[1]]
        return scores + head[self.dense.shape[1] :][self.stems]


def ridge(kernel: Floats, targets: Floats, penalty: float) -> Floats:
    """Kernel ridge regression: each point's dual coefficient."""
    damped = kernel + np.float32(penalty) * np.eye(len(kernel), dtype=np.float32)
    return np.linalg.solve(damped, targets).astype(np.float32)


def fit_svm(points: Points, signs: Floats, bounds: Floats, penalty: float, stems: int) -> Floats:
    """A head that scores at least `bounds` where `signs` is 1, and at most where it is -1.

    This is a support vector machine with squared loss, by Newton's method on the points that break
    their bound (Keerthi and DeCoste, 2005). Points with the sign 0 are ignored.
    """
    active = np.flatnonzero((signs > 0) & (bounds > 0))
    for _ in range(_ROUNDS):
        some = points[active]
        head = some.head(ridge(some.kernel(some), bounds[active], penalty), stems)
        breach = signs * (bounds - points.scores(head))
        staying = active[breach[active] > -_SLACK]
        breach[active] = 0
        worst = np.argsort(-breach, kind="stable")[:_NEW_IN_ROUND]
        joining = worst[breach[worst] > _SLACK]
        if len(staying) == len(active) and not len(joining):
            break
        active = np.concatenate([staying, joining])
    return head
