"""Scores each word for each type. No type's score depends on another's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ontokit.model.config import Config
from ontokit.model.encoding import Words
from ontokit.model.pieces import Bools, Floats, Ints, Pieces
from ontokit.population.new_types.compounds import lacks_its_thing
from ontokit.population.new_types.cues import Cues
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.features import Features, Space
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.guess import guess
from ontokit.population.new_types.heads import CUT, MAIN, NEVER, Heads, as_logits, as_score, prior
from ontokit.population.new_types.meanings import Meanings, Uses
from ontokit.population.new_types.neighbours import Bearings
from ontokit.population.new_types.wording import phrases

_CELLS = 3_000_000  # scores at a time: words times types
_BOLDNESS = 0.3  # The logits that are added to a guess, for recall's sake.
# With no examples a guess at a synonym is seldom sure, so its best threshold is this much lower.
# What passes only for that reason has a low confidence, and must be a word that no type of the
# model's claims, whether or not the ontology has that type.
_LOWER, _DOUBT, _CLAIMED = 1.2, 0.4, 0.5
_NEIGHBOURS = 1.0  # The logits for a trigger vector that points as the neighbours' do (Eq 7).
_OTHER_THING = 1.5  # The logits that "the hospital closed" loses as a School closure.
_TERM = 1.0  # The least logit of a word that the user gave and the thesaurus lacks.
_UNLIKE = 0.85  # A word that the model is this sure is of an unlike type is not of a new one.
_PHRASE = 0.5  # The least score of a phrase that the ontology gives.


@dataclass(frozen=True)
class Scored:
    forms: Forms
    scores: Floats  # [words, types]
    given: Bools  # [words, types]: whether the user gave the word as a trigger of the type
    phrases: dict[tuple[int, int], range]  # by main word and type
    features: Features | None  # for the heads, if there are any


class Scorer:
    """A score is the guess, or the model's own for a known type, plus what its head adds."""

    def __init__(
        self,
        types: Sequence[Description],
        config: Config,
        meanings: Meanings,
        shown: Uses,
        bearings: Bearings,
    ) -> None:
        self._types, self._config = types, config
        self._meanings, self._shown, self._bearings = meanings, shown, bearings
        self._is_known = np.array([bool(each.heads) for each in types])
        has_examples = set(shown.types.tolist())
        self._is_bare = ~self._is_known & ~np.isin(np.arange(len(types)), shown.types)
        runs = (
            (n, run) for n, each in enumerate(types) for run in phrases(each, n in has_examples)
        )
        # Shorter ones come first, so that longer ones override them.
        self._phrases = sorted(runs, key=lambda each: len(each[1]))

    def blocks(self, pieces: Pieces, words: Words) -> Iterator[tuple[range, Forms, Words]]:
        """A few sentences at a time, so that thousands of types do not fill the memory."""
        sentences = pieces.sentence_of[words.positions]
        size = max(1, _CELLS // (len(self._types) + len(self._shown.types)))
        starts = np.unique(np.searchsorted(sentences, sentences[::size]))
        for start, end in pairwise([*starts.tolist(), len(sentences)]):
            own = slice(start, end)
            some = Words(words.positions[own], words.scores[own], words.vectors[own])
            yield range(start, end), Forms(pieces, some.positions), some

    def start(self, forms: Forms, words: Words) -> Floats:
        """The scores that heads are fitted on top of, in the text that has the examples."""
        return self._start(Cues(self._meanings, self._shown, forms, among=True), forms, words, [])

    def read(
        self,
        forms: Forms,
        words: Words,
        heads: Heads | None,
        embeddings: Floats,
        insisted: Sequence[int],
    ) -> Scored:
        """At the `insisted` rows, types are ranked even where none is likely."""
        cues, features = Cues(self._meanings, self._shown, forms), None
        scores = self._start(cues, forms, words, insisted)
        if heads and len(heads.types):
            space = Space(embeddings, heads.embedding_centre, heads.hidden_centre)
            features = Features(forms, words, space)
            stems = forms.numbered(heads.stem_rows)
            rows, places = np.nonzero(lifts := heads.lifts[stems])
            lifted = rows, heads.types[places]
            scores[lifted] = as_score(as_logits(scores[lifted]) + lifts[rows, places])
            corrections = (
                features.times(heads.weights[:, MAIN]) + heads.stem_weights[stems, :, MAIN]
            )
            scores[:, heads.types] += corrections
        np.minimum(scores, CUT, out=scores, where=cues.muted())
        for number, each in enumerate(self._types):
            if each.unlike and not each.labelled:
                is_taken = words.scores[:, list(each.unlike)].max(1) >= _UNLIKE
                scores[is_taken, number] = scores[is_taken, number].clip(max=CUT)
        given, found = cues.given(), {}
        for number, span in self._matches(forms):
            row = span[scores[span, number].argmax()]
            scores[row, number], given[row, number] = max(scores[row, number], _PHRASE), True
            found[row, number] = span
        return Scored(forms, scores, given, found, features)

    def _start(self, cues: Cues, forms: Forms, words: Words, insisted: Sequence[int]) -> Floats:
        # The model knows a known type's synonyms better than a guess does.
        given = cues.given()
        pairs = np.where(self._is_known, given, cues.related())
        ranked = np.zeros_like(pairs)
        ranked[list(insisted)] = ~self._is_known
        rows, types, logits = guess(cues, forms, pairs, ranked | given)
        nearness = self._bearings.nearness(words.vectors[rows], types)
        # A word that the thesaurus lacks is too rare to have another sense.
        is_term = ~forms.meanings[forms.form[rows], :-1].any(1) & given[rows, types]
        logits = np.where(is_term, logits.clip(_TERM), logits)
        scores: Floats = np.full(pairs.shape, NEVER)
        logits += _NEIGHBOURS * nearness + _BOLDNESS
        is_guessed = self._is_bare[types] & ~given[rows, types]
        logits -= _OTHER_THING * (is_guessed & lacks_its_thing(self._meanings, forms, rows, types))
        is_free = words.scores[rows, : len(self._config.types)].max(1, initial=0) < _CLAIMED
        is_lowered = self._is_bare[types] & is_free & ~cues.only_in_label(rows, types)
        lowered = np.minimum(logits + _LOWER, _DOUBT * (logits + _LOWER))
        scores[rows, types] = as_score(np.where(is_lowered, lowered.clip(logits), logits))
        for number in np.flatnonzero(self._is_known).tolist():
            own = prior(self._config, words.scores, self._types[number].heads)
            scores[:, number] = np.where(pairs[:, number], own.clip(scores[:, number]), own)
        return scores

    def _matches(self, forms: Forms) -> Iterator[tuple[int, range]]:
        """Each match of a type's phrase."""
        numbers = {stem: number for number, stem in enumerate(forms.stems)}
        text, sentence = forms.numbered(numbers), forms.sentence
        for number, phrase in self._phrases:
            if not all(stem in numbers for stem in phrase):
                continue
            starts: Ints = np.flatnonzero(text[: 1 - len(phrase)] == numbers[phrase[0]])
            for place, stem in enumerate(phrase[1:], 1):
                together = sentence[starts + place] == sentence[starts]
                starts = starts[together & (text[starts + place] == numbers[stem])]
            yield from ((number, range(start, start + len(phrase))) for start in starts.tolist())
