"""Lets a word speak for the type that is named after it, if that type has few labels."""

from dataclasses import replace

import numpy as np

from ontokit.model.config import Config
from ontokit.model.encoding import Words
from ontokit.model.lexicon import Lexicon
from ontokit.model.pieces import Pieces
from ontokit.ontology import Ontology
from ontokit.population.english.stems import stems

_SCARCE = 1 / 500  # of an inventory's labels
_PLAUSIBLE = 0.1  # Below this the network has read the word in another sense.
_LIFT = 0.35  # of the way to certainty


class Namesakes:
    """For the word "protested", a modest score for Protest is enough."""

    def __init__(self, config: Config, ontology: Ontology, lexicon: Lexicon) -> None:
        labels = np.bincount(lexicon.columns, lexicon.counts, config.columns)
        totals = np.array([labels[columns].sum() for columns in config.type_columns])
        columns = config.columns_of(each.name for each in ontology.types)
        self._stems = {
            column: stems([ontology.type(name).label])[0]
            for name, column in columns.items()
            if labels[column] < _SCARCE * totals[config.column_groups[column]]
        }
        # A later inventory may take the word only for a type that has it as a seed: "released" can
        # be Release-Parole, but "extradited" is not just Transport-Person.
        seeds = {column: stems(ontology.type(name).seeds) for name, column in columns.items()}
        groups = config.column_groups
        self._barred = {
            column: [c for c in seeds if groups[c] > groups[column] and stem not in seeds[c]]
            for column, stem in self._stems.items()
        }

    def favour(self, pieces: Pieces, read: Words, adjusted: Words) -> Words:
        """`adjusted`, lifted wherever the network's own scores, in `read`, allow a namesake."""
        scores, scarce = adjusted.scores.copy(), list(self._stems)
        rows, places = np.nonzero(read.scores[:, scarce] >= _PLAUSIBLE)
        found = stems(pieces.spell(read.positions[rows]))
        for row, place, stem in zip(rows.tolist(), places.tolist(), found, strict=True):
            if stem == self._stems[column := scarce[place]]:
                lifted = _LIFT + (1 - _LIFT) * read.scores[row, column]
                scores[row, column] = max(scores[row, column], lifted)
                scores[row, self._barred[column]] = 0
        return replace(adjusted, scores=scores)
