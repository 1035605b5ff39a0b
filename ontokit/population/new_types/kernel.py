"""Scales words' features, so that the product of two says how alike they are as triggers."""

import numpy as np

from ontokit.model.pieces import Floats, Ints
from ontokit.population.new_types.encoded_texts import EncodedTexts
from ontokit.population.new_types.solvers import Points

# The weight of each part of the features in the similarity of two words.
_HIDDEN, _EMBEDDING, _BESIDE, _AROUND, _MEANING = 0.35, 0.15, 0.07, 0.2, 0.1


class Kernel:
    """Hidden vectors are whitened, which shrinks the directions in which all words vary."""

    def __init__(self, texts: EncodedTexts) -> None:
        self._texts = texts
        background = np.array(texts.background)
        spread = np.cov(texts.features.context(background).T)
        whitening = np.linalg.inv(spread + 2 * np.eye(len(spread)) * spread.trace() / len(spread))
        square = _HIDDEN * whitening / (spread * whitening).sum()
        self._metric = np.linalg.cholesky(square).astype(np.float32)
        shares = np.array([_EMBEDDING, _BESIDE, _BESIDE, _AROUND, _AROUND, _MEANING], np.float32)
        self._scale = np.repeat(np.sqrt(shares), texts.features.widths[1:])
        self.size = len(self._metric) + len(self._scale)

    def points(self, rows: Ints) -> Points:
        context, forms = np.split(self._texts.features.dense(rows), [len(self._metric)], axis=1)
        dense = np.hstack([context @ self._metric, forms * self._scale])
        return Points(dense, self._texts.stem[rows])

    def unscaled(self, weights: Floats) -> Floats:
        """Weights for points, as weights for the features that they are made from."""
        context, forms = np.split(weights, [len(self._metric)], axis=-1)
        return np.concatenate([context @ self._metric.T, forms * self._scale], axis=-1)
