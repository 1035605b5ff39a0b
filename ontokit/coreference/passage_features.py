"""What the scorer sees of two passages: whether they tell one story, or two that are alike."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from ontokit.coreference.arrays import Named, either, overlaps, unit
from ontokit.coreference.batch import Batch
from ontokit.coreference.contexts import Contexts
from ontokit.coreference.words import Ints


class PassageFeatures:
    """They are found once for each two passages, and then given to all their pairs of mentions."""

    def __init__(self, batch: Batch, contexts: Contexts, first: Ints, second: Ints) -> None:
        self._batch, self._contexts = batch, contexts
        count = len(batch.parts)
        codes = batch.passage_of[first] * count + batch.passage_of[second]
        # For each pair of mentions, the number of its pair of passages.
        both, self.of_pair = np.unique(codes, return_inverse=True)
        self._left, self._right = np.divmod(both, count)
        self._values = {**dict(self._likeness()), **dict(self._wording())}
        self.likeness = self._values["likeness"][self.of_pair]

    def of(self, pairs: slice) -> Iterator[Named]:
        return ((name, own[self.of_pair[pairs]]) for name, own in self._values.items())

    def _likeness(self) -> Iterator[Named]:
        """Reports of one story are closer to each other than to those of a similar story."""
        left, right, alike = self._left, self._right, self._batch.likeness
        likeness = alike[left, right] if len(left) else np.zeros(0)
        yield "likeness", likeness

        others = csr_array(alike - eye_array(alike.shape[0]))
        closest = others.power(3)
        usual = closest.sum(axis=1) / others.power(2).sum(axis=1).clip(1e-9)
        ratios = ((likeness + 0.01) / (usual[each] + 0.01) for each in (left, right))
        yield from either("relative likeness", *(np.log(x) * (left != right) for x in ratios))

        # A step of a random walk stays, or goes to one of the closest passages.
        step = closest + diags_array(closest.max(axis=1).toarray().ravel() + 1e-9)
        step = csr_array(diags_array(1 / step.sum(axis=1)) @ step)
        circles = {
            "neighbours": alike,
            "near neighbours": step,
            "second neighbours": step @ step,
            "names of neighbours": step @ self._contexts.names,
        }
        for name, rows in circles.items():
            own = unit(rows)
            yield f"shared {name}", overlaps(own, own, left, right)

    def _wording(self) -> Iterator[Named]:
        left, right, contexts = self._left, self._right, self._contexts
        yield "shared names", overlaps(contexts.names, contexts.names, left, right)
        names = contexts.names.sign()
        shared, held = overlaps(names, names, left, right), names.sum(axis=1)
        yield "number of shared names", np.log1p(shared)
        yield "no name in common", (shared == 0) & (held[left] > 0) & (held[right] > 0)
        yield from either("own names", *((held[x] - shared) / (held[x] + 1) for x in (left, right)))
        for name, own in contexts.subjects.items():
            whole, ways = own.sum(axis=1), ((left, right), (right, left))
            missing = (whole[a] - overlaps(own, contexts.present, a, b) for a, b in ways)
            yield from either(f"{name} missing", *missing)
