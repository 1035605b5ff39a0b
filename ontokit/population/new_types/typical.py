"""How news typically uses a word as a trigger of one of the shipped model's types.

Rejections show only what is wrong. These uses are nearly all right, and show what to keep.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from ontokit.model.pieces import Floats
from ontokit.model.weights import unpack
from ontokit.population.new_types.senses import FOLDER

PATH = FOLDER / "typical.safetensors"
SCALE = 300  # The vectors are stored as bytes.


def typical_use(types: Iterable[str], stem: str) -> Floats | None:
    """The mean sense of the word, and the mean subject of its sentences, if it was seen."""
    numbers, vectors = _stored()
    rows = [numbers[name, stem] for name in types if (name, stem) in numbers]
    return vectors[rows].mean(0) / SCALE if rows else None


@cache
def _stored() -> tuple[dict[tuple[str, str], int], np.ndarray]:
    stored = load_file(PATH)
    keys = map(tuple, unpack(stored["keys"]))
    return {key: row for row, key in enumerate(keys)}, stored["vectors"]
