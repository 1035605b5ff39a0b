"""What the spelling of a type's label, seeds and triggers settles, whatever the context."""

from dataclasses import dataclass

import numpy as np

from ontokit.population.english.background import LIGHT
from ontokit.population.new_types.encoded_texts import Mark, Material

_LAST = 0.3  # In a label, the last word has this head start as the one that names the event.
_VERB = 0.9  # A word of a label with this share of events may be a trigger by itself.


@dataclass(frozen=True)
class Wording:
    """Stems, by their numbers. In Product recall, "recall" is naming and "product" is muted."""

    phrases: list[tuple[int, ...]]
    attested: set[int]
    naming: set[int]
    muted: set[int]


def wording(name: str, shown: list[Mark], material: Material) -> Wording:
    """`shown` are the type's triggers in records and examples."""
    label, seeds = (material.passages[name, kind].marks for kind in ("label", "seeds"))

    def spelt(marks: list[Mark]) -> set[tuple[int, ...]]:
        return {tuple(material.stem[mark.rows].tolist()) for mark in marks}

    # Examples know better than a label that Gene expression's trigger is "expression".
    phrases = sorted(each for each in spelt(seeds + label * (not shown)) if len(each) > 1)
    attested = {each[0] for each in spelt(label + seeds) if len(each) == 1}
    attested.update(material.stem[[mark.main for mark in shown]].tolist())
    naming: set[int] = set()
    if label and not shown and not seeds:
        naming, muted = _read_label(label[0], material.passages[name, "unlike"].rows, material)
    else:
        # Whoever gives "ice over" does not mean "ice". A known type may have the word already.
        muted = set().union(*spelt(seeds)).difference(*spelt(label)) if label else set()
    return Wording(phrases, attested | naming, naming, muted - attested - naming)


def _read_label(label: Mark, inherited: list[int], material: Material) -> tuple[set[int], set[int]]:
    """The stem that names the event, if one does alone, and those that only go with it."""
    rows, features = np.array(label.content), material.features
    stems, meanings = material.stem[rows], features.meanings[features.form[rows]]
    # In "collapse of a building" the phrase's last word is "collapse", and the rest are things.
    before_of = (row - 1 for row in label.rows[1:] if material.stems[material.stem[row]] == "of")
    last = next(before_of, label.rows[-1])
    listed, events = meanings[:, :-1].any(1), meanings[:, -1] * (rows <= last)
    light = np.array([material.stems[number] in LIGHT for number in stems])
    main = (events + _LAST * (rows == last) - light).argmax()
    if light[main] or stems[main] in material.stem[inherited] or not np.delete(listed, main).all():
        return set(), set(stems.tolist())
    return {int(stems[main])}, set(stems[light | (events < _VERB)].tolist())
