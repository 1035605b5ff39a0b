"""How far a trigger goes on each side of its main word."""

from collections.abc import Container

import numpy as np

from ontokit.model.config import Config
from ontokit.model.encoding import Words
from ontokit.population.english.background import may_close, may_open
from ontokit.population.new_types.heads import LEFT, NEVER, RIGHT, Heads, joining_prior
from ontokit.population.new_types.scores import Scored

_OWN_SCORE = 0.6  # A word that is nearly a trigger itself joins more readily: "phishing attack".
_LONGEST_REACH = 4  # words on each side of the main one


class Extents:
    """By the model's own sense of a trigger's length, and by the heads of a type with examples."""

    def __init__(self, config: Config, heads: Heads | None, scored: Scored, words: Words) -> None:
        self._heads, self._features, self._forms = heads, scored.features, scored.forms
        self._scores = scored.scores
        self._priors = {side: joining_prior(config, words.scores, side) for side in (LEFT, RIGHT)}
        self._places = {n: at for at, n in enumerate(heads.types.tolist())} if heads else {}
        self._stems = scored.forms.numbered(heads.stem_rows if heads else {})

    def extend(self, span: range, main: int, type: int, taken: Container[int]) -> range:
        first, last = (
            self._edge(edge, main, type, side, taken)
            for edge, side in ((span[0], LEFT), (span[-1], RIGHT))
        )
        return range(first, last + 1)

    def _edge(self, edge: int, main: int, type: int, side: int, taken: Container[int]) -> int:
        forms, sentence = self._forms, self._forms.sentence
        step, may_be_edge = (1, may_close) if side == RIGHT else (-1, may_open)
        for row in range(edge + step, main + step * (_LONGEST_REACH + 1), step):
            if row in taken or not 0 <= row < len(sentence) or sentence[row] != sentence[main]:
                break
            if self._priors[side][row] + self._by_heads(row, main, type, side) <= 0:
                break
            if may_be_edge(forms.spellings[forms.form[row]]):
                edge = row
        return edge

    def _by_heads(self, row: int, main: int, type: int, side: int) -> float:
        if self._heads is None or self._features is None or type not in self._places:
            return 0
        place, pair = self._places[type], np.array([row, main])
        weights = self._heads.weights[place, side : side + 2].astype(np.float64)
        by_stem = self._heads.stem_weights[self._stems[pair], place, [side, side + 1]]
        own = _OWN_SCORE * (min(self._scores[row, type], 0) - NEVER)
        return float(np.vdot(self._features.dense(pair), weights) + by_stem.sum() + own)
