"""Whether a class means what the model's type of the same name, or one close to it, does."""

from functools import cache
from typing import Literal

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
# Outside these cosines the thesaurus is trusted alone.
_UNLIKE, _ALIKE = 1 / 3, 0.7
# The same for the mean of three cosines, two of which are the sense encoder's.
_OTHER, _SAME = 0.4, 0.5
# A narrower class's label has a frequency, and cosines with the type, that are below these.
_RARE, _SYNONYM, _SAME_SENSE = 3, 0.85, 0.65


def compare(type: EventType, known: EventType) -> Literal["same", "unsure", "other"]:
    """Whether the label and the definition of `type` speak of the same thing as `known`."""
    words = thesaurus()
    stated = without_supertype(type.label)
    name, label = words.read(known.label), words.read(stated)
    if not type.definition and -1 in label and -1 not in name and np.isin(name, label).all():
        return "other"  # The label adds a technical word, as in "SYN flood".
    text = f"{stated}: {type.definition}"
    rows = words.read(text)
    if 2 * np.sum(rows < 0) >= len(rows):
        return "same"  # It is in another language, or else says nothing that can be compared.
    # The name is left out, since it could have any of its senses.
    left_out = np.concatenate([name, words.read(_GENERAL)])
    said = _meaning(text, left_out)
    meant = _meaning(known.definition, left_out) + _meaning(", ".join(known.seeds), left_out)
    if not (said.any() and meant.any()):
        return "same"
    if (cosine := said @ unit(meant)) < _UNLIKE:
        return "other"
    if cosine >= _ALIKE or not (type.definition and known.definition):
        return "same"
    # Two senses of a word often share a verb, as "splits" does for firms and for couples.
    mean = (cosine + sum(_sense_cosines(type, known))) / 3
    return "other" if mean < _OTHER else "unsure" if mean < _SAME else "same"


def is_narrower(type: EventType, known: EventType) -> bool:
    """Whether `type` is defined as a kind of `known`, as in "Drowning: a person dies in water".

    Its definition has one of that type's words, and its label is a rare word for something less.
    """
    words = thesaurus()
    label, said = words.read(without_supertype(type.label)), words.read(type.definition)
    seeds, general = ", ".join(known.seeds), words.read(_GENERAL)
    shared = np.intersect1d(said[said >= 0], words.read(f"{known.label}, {seeds}"))
    meant = unit(np.sum([_meaning(t, general) for t in (known.label, known.definition, seeds)], 0))
    return bool(
        np.setdiff1d(shared, label).size
        and (words.frequencies[label] * (label >= 0) < _RARE).all()
        and _meaning(type.label, general) @ meant < _SYNONYM
        and _sense_cosines(type, known)[0] < _SAME_SENSE
    )


def likeness(one: EventType, other: EventType) -> float:
    """The cosine between what two types' labels and definitions mean."""
    first, second = (thesaurus().meaning([(t.label, 1), (t.definition, 1)]) for t in (one, other))
    return float(first @ second)


@cache
def _sense_cosines(type: EventType, known: EventType) -> tuple[float, float]:
    """How alike the sense encoder finds two types' definitions, with their labels and without."""
    from ontokit.population.new_types.senses import read_definitions  # That package imports this.

    entries = [f"{without_supertype(each.label)}: {each.definition}" for each in (type, known)]
    ours, theirs, said, meant, seeds = read_definitions(
        [*entries, type.definition, known.definition, ", ".join(known.seeds)]
    )
    return float(ours @ theirs), float(said @ unit(meant + seeds))


def _meaning(text: str, left_out: Ints) -> Floats:
    words = thesaurus()
    rows = words.read(text)
    rows = rows[~np.isin(rows, left_out)]
    return unit(words.weights[rows] @ words.directions(rows))
