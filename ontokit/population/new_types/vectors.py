"""Vectors of length 1, whose products are cosines."""

import numpy as np

from ontokit.model.pieces import Floats


def unit(vectors: Floats) -> Floats:
    """Scaled along the last axis. A zero vector stays one."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled


def products(some: Floats, others: Floats) -> Floats:
    """Of each row with the same row of `others`."""
    found: Floats = np.einsum("pd,pd->p", some, others)
    return found
