"""Vectors of length 1, whose products are cosines."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontokit.model.pieces import Floats

Reals = NDArray[np.floating[Any]]  # in single or double precision


def unit(vectors: Reals) -> Floats:
    """Scaled along the last axis. A zero vector stays one."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled


def products(some: Reals, others: Reals) -> Floats:
    """Of each row with the same row of `others`."""
    found: Floats = np.einsum("pd,pd->p", some, others)
    return found
