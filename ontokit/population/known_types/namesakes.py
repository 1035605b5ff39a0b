"""Whether a class means what the model's type of the same name does."""

import numpy as np

from ontokit.model.pieces import Floats, Ints
from ontokit.model.vectors import unit
from ontokit.ontology import EventType
from ontokit.ontology.event_types import without_supertype
from ontokit.population.english.thesaurus import thesaurus

# Any event could be defined with these, as in "a person gets something".
_GENERAL = """
act action activity else entity event get happen incident item object occur people person process
static thing type
"""
_LEAST_LIKENESS = 1 / 3


def differs(type: EventType, known: EventType) -> bool:
    """Whether the label and the definition of `type` speak of something else than `known`."""
    words = thesaurus()
    stated = without_supertype(type.label)
    name, label = words.read(known.label), words.read(stated)
    if not type.definition and -1 in label and -1 not in name and np.isin(name, label).all():
        return True  # The label adds a technical word, as in "SYN flood".
    text = f"{stated}: {type.definition}"
    rows = words.read(text)
    if 2 * np.sum(rows < 0) >= len(rows):
        return False  # It is in another language, or else says nothing that can be compared.
    # The name is left out, since it could have any of its senses.
    left_out = np.concatenate([name, words.read(_GENERAL)])
    said = _meaning(text, left_out)
    meant = _meaning(known.definition, left_out) + _meaning(", ".join(known.seeds), left_out)
    return bool(said.any() and meant.any() and said @ unit(meant) < _LEAST_LIKENESS)


def likeness(one: EventType, other: EventType) -> float:
    """The cosine between what two types' labels and definitions mean."""
    first, second = (thesaurus().meaning([(t.label, 1), (t.definition, 1)]) for t in (one, other))
    return float(first @ second)


def _meaning(text: str, left_out: Ints) -> Floats:
    words = thesaurus()
    rows = words.read(text)
    rows = rows[~np.isin(rows, left_out)]
    return unit(words.weights[rows] @ words.directions(rows))
