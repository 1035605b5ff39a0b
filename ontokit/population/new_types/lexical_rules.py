"""What the spelling of a type's label, seeds and triggers settles, whatever the context."""

from dataclasses import dataclass

import numpy as np

from ontokit.population.english.background import LIGHT
from ontokit.population.new_types.encoded_texts import EncodedTexts, Mark

# In a label, the last word has this bonus in the choice of the one that names the event.
_LAST = 0.3
_VERB = 0.9  # A word of a label with this share of events may be a trigger by itself.


@dataclass(frozen=True)
class LexicalRules:
    """What holds for a type in any context. Stems are given by their numbers."""

    phrases: list[tuple[int, ...]]  # These runs of stems are always a trigger.
    attested: set[int]  # The user gave these as triggers.
    naming: set[int]  # The stem of the label that names the event: "recall" in Product recall.
    muted: set[int]  # These are never a trigger alone: "product" in Product recall.


def lexical_rules(name: str, shown: list[Mark], texts: EncodedTexts) -> LexicalRules:
    """`shown` are the type's triggers in records and examples."""
    label, seeds = (texts.passages[name, kind].marks for kind in ("label", "seeds"))

    def spelt(marks: list[Mark]) -> set[tuple[int, ...]]:
        return {tuple(texts.stem[mark.rows].tolist()) for mark in marks}

    # Examples override the label: they may show that Gene expression's trigger is one word.
    phrases = sorted(each for each in spelt(seeds if shown else seeds + label) if len(each) > 1)
    attested = {each[0] for each in spelt(label + seeds) if len(each) == 1}
    attested.update(texts.stem[[mark.main for mark in shown]].tolist())
    naming: set[int] = set()
    if label and not shown and not seeds:
        naming, muted = _read_label(label[0], texts.passages[name, "inherited"].rows, texts)
    else:
        # The seed "ice over" mutes "ice", except for a known type, which may have that word.
        muted = set().union(*spelt(seeds)).difference(*spelt(label)) if label else set()
    return LexicalRules(phrases, attested | naming, naming, muted - attested - naming)


def _read_label(
    label: Mark, inherited: list[int], texts: EncodedTexts
) -> tuple[set[int], set[int]]:
    """The stem that names the event, if one does alone, and those that only go with it."""
    rows, features = np.array(label.content), texts.features
    stems, meanings = texts.stem[rows], features.meanings[features.form[rows]]
    # In "collapse of a building" the phrase's last word is "collapse", and the rest are things.
    before_of = (row - 1 for row in label.rows[1:] if texts.stems[texts.stem[row]] == "of")
    last = next(before_of, label.rows[-1])
    listed, events = meanings[:, :-1].any(1), meanings[:, -1] * (rows <= last)
    light = np.array([texts.stems[number] in LIGHT for number in stems])
    main = (events + _LAST * (rows == last) - light).argmax()
    if light[main] or stems[main] in texts.stem[inherited] or not np.delete(listed, main).all():
        return set(), set(stems.tolist())
    return {int(stems[main])}, set(stems[light | (events < _VERB)].tolist())
