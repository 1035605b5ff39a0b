"""Weighs the cues, with small networks that were trained on episodes of other types."""

from functools import cache

import numpy as np
from safetensors.numpy import load_file

from ontokit.model.pieces import Bools, Floats, Ints
from ontokit.model.weights import Tensors
from ontokit.population.new_types.cues import Cues
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.senses import FOLDER, read_senses

PATH = FOLDER / "guess.safetensors"

# Below this logit by spelling alone, a word's sentence is not worth the sense encoder's time.
_HOPELESS = -3.5


def guess(cues: Cues, forms: Forms, pairs: Bools, insisted: Bools) -> tuple[Ints, Ints, Floats]:
    """The rows and types of the hopeful and the `insisted` pairs, and each one's logit."""
    rows, types = np.nonzero(pairs | insisted)
    spelling = cues.of_spelling(rows, types)
    hopeful = (logits("spelling", spelling) > _HOPELESS) | insisted[rows, types]
    rows, types = rows[hopeful], types[hopeful]
    sense = cues.of_sense(rows, types, read_senses(forms, rows))
    return rows, types, logits("sense", np.hstack([spelling[hopeful], sense]))


def logits(network: str, cues: Floats) -> Floats:
    """What one of the networks, each with one hidden layer, makes of each row of `cues`."""
    weights = _weights()
    hidden = cues @ weights[f"{network}.hidden"] + weights[f"{network}.hidden_bias"]
    result: Floats = np.tanh(hidden) @ weights[f"{network}.output"] + weights[f"{network}.bias"]
    return result


@cache
def _weights() -> Tensors:
    return load_file(PATH)
