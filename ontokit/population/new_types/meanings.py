"""What the ontology's words and the examples say that each type means, as vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ontokit.model.pieces import Floats, Ints
from ontokit.model.vectors import unit
from ontokit.population.english.background import is_content
from ontokit.population.english.thesaurus import thesaurus
from ontokit.population.new_types.descriptions import Description, is_code
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.senses import DIMENSION, read_definitions
from ontokit.population.new_types.wording import content_stems, parts
from ontokit.stems import stems

_NAMED_SEEDS = 3  # the most that stand in for a definition
_THING = 0.5  # A word names a thing if less than this share of its uses name an event.


@dataclass(frozen=True)
class Meanings:
    """From each type's label, definition and seeds. The last row of `parts` is for other stems."""

    stems: list[str]
    parts: NDArray[np.uint8]  # [stems + 1, types]
    topics: Floats  # [3, types, thesaurus]: of all its words, of its label, of its definition
    # [2, types, thesaurus]: of "closure" and of "school", for a label such as School closure
    halves: Floats
    senses: Floats  # [types, sense encoder]
    traits: Floats  # [types, traits]: how much is said of it, and how exactly
    seeds: Floats  # [seeds, thesaurus], in the order of their types
    seed_types: Ints

    @classmethod
    def of(cls, types: Sequence[Description]) -> "Meanings":
        words, own = thesaurus(), list(map(parts, types))
        numbers = {stem: row for row, stem in enumerate(sorted(set().union(*own)))}
        table = np.zeros((len(numbers) + 1, len(types)), dtype=np.uint8)
        for number, each in enumerate(own):
            table[[numbers[stem] for stem in each], number] = list(each.values())
        types = [replace(each, label="") if is_code(each.label) else each for each in types]
        seeds = [
            (number, rows[0])
            for number, each in enumerate(types)
            for rows in map(words.read, each.seeds)
            if len(rows) == 1
        ]
        seed_types, seed_rows = np.array(seeds, dtype=np.int64).reshape(-1, 2).T
        topics = np.stack(list(map(_topics, types)), axis=1)
        return cls(
            stems=list(numbers),
            parts=table,
            topics=topics,
            halves=np.stack([_halves(each.label) for each in types], axis=1),
            senses=read_definitions(list(map(_entry, types))),
            traits=np.stack([_traits(each, *topics[:, n]) for n, each in enumerate(types)]),
            seeds=words.directions(seed_rows),
            seed_types=seed_types,
        )


@dataclass(frozen=True)
class Uses:
    """Words in the user's sentences, each said to be, or not to be, a trigger of one type."""

    stems: list[str]
    types: Ints
    sentences: Ints
    words: Floats  # [uses, thesaurus]
    senses: Floats  # [uses, sense encoder]

    @classmethod
    def of(cls, forms: Forms, rows: Ints, types: Ints, senses: Floats) -> "Uses":
        """`senses` is what the sense encoder read at `rows`."""
        words = forms.meanings[forms.form[rows], :-1]
        return cls(forms.stems_at(rows), types, forms.sentence[rows], words, senses[:, :-1])

    @classmethod
    def none(cls) -> "Uses":
        widths = thesaurus().vectors.shape[1], DIMENSION
        numbers = np.zeros(0, dtype=np.int64)
        return cls(
            [], numbers, numbers, *(np.zeros((0, each), dtype=np.float32) for each in widths)
        )

    def among(self, kept: Sequence[bool]) -> "Uses":
        stems, at = list(compress(self.stems, kept)), np.flatnonzero(kept)
        return Uses(stems, self.types[at], self.sentences[at], self.words[at], self.senses[at])


def _entry(type: Description) -> str:
    """The type as a dictionary would have it, which is how the sense encoder learned to read."""
    names = [type.label, *(() if type.definition else type.seeds[:_NAMED_SEEDS])]
    return ": ".join(filter(None, [", ".join(filter(None, names)), type.definition]))


def _topics(type: Description) -> Floats:
    label, definition = (type.label, 1.0), (type.definition, 1.0)
    seeds = [(seed, len(type.seeds) ** -0.5) for seed in type.seeds]
    return np.stack(
        list(map(thesaurus().meaning, ([label, definition, *seeds], [label], [definition])))
    )


def _halves(label: str) -> Floats:
    """What happens and to what, or zeros if the label does not say both."""
    words = [word for word in label.lower().split() if is_content(word)]
    described = thesaurus().describe(words, stems(words))
    directions, events = described[:, :-1], described[:, -1]
    is_thing = events < min(_THING, events.max(initial=0))
    if not is_thing.any() or not directions.any(1).all():
        return np.zeros((2, directions.shape[1]), dtype=np.float32)
    return np.stack([directions[events.argmax()], unit(directions[is_thing].sum(0))])


def _traits(type: Description, whole: Floats, label: Floats, definition: Floats) -> Floats:
    words = thesaurus()
    rows, stems = words.read(type.label), content_stems(type.label)
    # A rare word is exact: an ambush is not just any attack.
    frequencies = words.frequencies[rows] * (rows >= 0)
    traits = (
        bool(type.definition),
        np.log1p(len(type.seeds)),
        len(stems) > 1,
        (rows < 0).any(),
        min(frequencies, default=0),
        words.describe(stems, stems)[:, -1].max(initial=0),
        (words.directions(rows) @ whole).max(initial=0),
        label @ definition,
    )
    return np.array(traits, dtype=np.float32)
