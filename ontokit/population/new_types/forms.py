"""The words of some text, and what their spelling alone says of them."""

import numpy as np

from ontokit.model.pieces import Bools, Ints, Pieces
from ontokit.population.english.background import is_content
from ontokit.population.english.thesaurus import thesaurus
from ontokit.stems import stems


class Forms:
    """The words at `positions`, which are all the words of their sentences.

    `sentence` and `form` have a row for each word. The rest have one for each form (a spelling).
    """

    def __init__(self, pieces: Pieces, positions: Ints) -> None:
        self.pieces, self.positions = pieces, positions
        self.sentence: Ints = pieces.sentence_of[positions]
        numbers: dict[tuple[str, int], int] = {}
        spelt = zip(pieces.spell(positions), pieces.ids[positions].tolist(), strict=True)
        forms = [numbers.setdefault(each, len(numbers)) for each in spelt]
        self.form: Ints = np.array(forms, dtype=np.int64)
        self.spellings = [spelling for spelling, _ in numbers]
        self.stems = stems(self.spellings)
        self.is_content: Bools = np.array(list(map(is_content, self.spellings)), dtype=bool)
        self.meanings = thesaurus().describe(self.spellings, self.stems)

    def __len__(self) -> int:
        return len(self.form)

    def stems_at(self, rows: Ints) -> list[str]:
        return [self.stems[form] for form in self.form[rows].tolist()]

    def numbered(self, numbers: dict[str, int]) -> Ints:
        """The number of each word's stem, or -1."""
        by_form = np.array([numbers.get(stem, -1) for stem in self.stems], dtype=np.int64)
        return by_form[self.form]
