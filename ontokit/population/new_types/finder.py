"""Finds the triggers of new types, and resolves their overlaps with the model's own types."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ontokit.model.config import Config
from ontokit.model.encoding import Words
from ontokit.model.pieces import Floats, Ints, Pieces
from ontokit.ontology import Ontology
from ontokit.population.new_types.features import Features, Space
from ontokit.population.new_types.heads import (
    ATTESTED,
    CUT,
    GUESS,
    LEFT,
    MAIN,
    MUTED,
    RIGHT,
    Heads,
    confidence,
    joining_prior,
    lift,
    prior,
)
from ontokit.population.triggers import Trigger

_CELLS = 6_000_000  # scores at a time: words times types
_PHRASE_SCORE = 0.5
_LONGEST_REACH = 4  # words on each side of the main one
# A new type takes a word from a known one with this confidence, if the user gave the word as its
# trigger, and otherwise only if it is ahead by this margin.
_SURE, _MARGIN = 0.7, 0.2


class NewTypes:
    """`columns` gives the model's column for each of the ontology's types that it knows."""

    def __init__(
        self,
        heads: Heads,
        digest: str,
        ontology: Ontology,
        config: Config,
        columns: Mapping[str, int],
        embeddings: Floats,
    ) -> None:
        self.names, self.digest = heads.names, digest
        self._heads, self._config, self._columns = heads, config, columns
        self._space = Space(embeddings, heads.embedding_centre, heads.hidden_centre)
        self._stems = {stem: row for row, stem in enumerate(heads.stems)}
        self._above = {each.name: ontology.ancestors(each.name) for each in ontology.types}
        self._companions = {frozenset(pair) for pair in (*heads.companions, *config.companions)}

    def scores(self, pieces: Pieces, words: Words) -> Floats:
        """[words, types], given all the words of `pieces`. No type's score depends on another's."""
        return self._read(Features(pieces, words, self._space))[0]

    def revise(self, pieces: Pieces, words: Words, known: list[Trigger]) -> list[Trigger]:
        """The `known` triggers and the new types' together, with no two on one word.

        Given triggers only have their types revised, and none is added to them. It reads a few
        sentences at a time, so that thousands of types do not fill the memory.
        """
        sentences = pieces.sentence_of[words.positions]
        starts = np.unique(np.searchsorted(sentences, sentences[:: _CELLS // len(self.names)]))
        found: list[Trigger] = []
        for start, end in pairwise([*starts.tolist(), len(sentences)]):
            rows = slice(start, end)
            some = Words(words.positions[rows], words.scores[rows], words.vectors[rows])
            own = [_moved(each, -start) for each in known if start <= each.main < end]
            found += (_moved(each, start) for each in self._revise_block(pieces, some, own))
        return found

    def _revise_block(self, pieces: Pieces, words: Words, known: list[Trigger]) -> list[Trigger]:
        features = Features(pieces, words, self._space)
        scores, stems, phrases = self._read(features)
        if any(each.given for each in known):
            return [self._classify(each, scores, stems, phrases) for each in known]
        by_row: dict[int, Trigger] = {}
        for trigger in known:
            if types := [each for each in trigger.types if each[0] not in self.names]:
                by_row |= dict.fromkeys(trigger.rows, replace(trigger, types=types))
        taken: set[int] = set()
        best = scores.max(1)
        rows = np.flatnonzero(best > CUT)
        # Phrases go first, or Flood would take the second word of "flash flood".
        single = ~np.isin(rows, [row for row, _ in phrases])
        for row in rows[np.lexsort((-best[rows], single))].tolist():
            if row in taken:
                continue
            passing = np.flatnonzero(scores[row] > CUT).tolist()
            types = self._choose([(self.names[n], confidence(scores[row, n])) for n in passing])
            number = self.names.index(types[0][0])
            status = self._heads.stem_status[stems[row], number]
            given = status == ATTESTED or (row, number) in phrases
            if row in by_row and not self._wins(types[0], by_row[row], given):
                continue
            span = phrases.get((row, number), range(row, row + 1))
            span = range(row, row + 1) if taken.intersection(span) else span
            ends = [
                self._extend(features, stems, number, row, edge, side, taken)
                for edge, side in ((span[0], LEFT), (span[-1], RIGHT))
            ]
            trigger = Trigger(range(ends[0], ends[1] + 1), row, types)
            for beaten in [by_row[each] for each in trigger.rows if each in by_row]:
                by_row |= dict.fromkeys(beaten.rows, replace(beaten, types=[]))
            by_row |= dict.fromkeys(trigger.rows, trigger)
            taken.update(trigger.rows)
        return [each for row, each in sorted(by_row.items()) if row == each.main and each.types]

    def _classify(
        self, trigger: Trigger, scores: Floats, stems: Ints, phrases: dict[tuple[int, int], range]
    ) -> Trigger:
        """As in `revise`, except that the likeliest type has the trigger if none would find it."""
        own = scores[trigger.rows.start : trigger.rows.stop]
        best = own.max(0)
        passing = np.flatnonzero(best > CUT).tolist()
        types = self._choose(
            [(self.names[n], confidence(best[n])) for n in passing or [int(best.argmax())]]
        )
        if not (known := [each for each in trigger.types if each[0] not in self.names]):
            return replace(trigger, types=types)
        name, belief = known[0]
        inventory = self._config.inventories[self._config.column_groups[self._columns[name]]]
        if belief < inventory.threshold:
            wins = bool(passing) or types[0][1] > belief
        else:
            number = self.names.index(types[0][0])
            row = trigger.rows.start + int(own[:, number].argmax())
            status = self._heads.stem_status[stems[row], number]
            given = status == ATTESTED or (row, number) in phrases
            wins = bool(passing) and self._wins(types[0], replace(trigger, types=known), given)
        return replace(trigger, types=types if wins else known)

    def _read(self, features: Features) -> tuple[Floats, Ints, dict[tuple[int, int], range]]:
        """The scores, each word's row of stem weights, and the phrases by main word and type."""
        heads, model_scores = self._heads, features.words.scores
        stems = np.array([self._stems.get(stem, -1) for stem in features.stems])[features.form]
        both = np.vstack([heads.weights[:, GUESS], heads.weights[:, MAIN]])
        guesses, scores = np.hsplit(features.times(both), 2)
        scores += heads.stem_weights[stems, :, MAIN] + lift(guesses, heads.bias, heads.trust)
        for number, name in enumerate(self.names):
            scores[:, number] += prior(self._config, model_scores, self._columns.get(name))
        np.minimum(scores, CUT, out=scores, where=heads.stem_status[stems] == MUTED)
        phrases = {}
        for number, span in self._phrases(features):
            row = span[scores[span, number].argmax()]
            scores[row, number] = max(scores[row, number], _PHRASE_SCORE)
            phrases[row, number] = span
        return scores, stems, phrases

    def _phrases(self, features: Features) -> Iterator[tuple[int, range]]:
        """Each match of a type's phrase. Shorter ones come first, so that longer ones override."""
        numbers = {stem: number for number, stem in enumerate(features.stems)}
        text = np.array([numbers[stem] for stem in features.stems])[features.form]
        for number, phrase in sorted(self._heads.phrases, key=lambda each: len(each[1])):
            starts = np.flatnonzero(text[: 1 - len(phrase)] == numbers.get(phrase[0], -1))
            for place, stem in enumerate(phrase[1:], 1):
                together = features.sentence[starts + place] == features.sentence[starts]
                starts = starts[together & (text[starts + place] == numbers.get(stem, -1))]
            yield from ((number, range(start, start + len(phrase))) for start in starts.tolist())

    def _choose(self, passing: list[tuple[str, float]]) -> list[tuple[str, float]]:
        """The best of the most specific types, and then those that may share a trigger with it."""
        refined = {above for name, _ in passing for above in self._above[name]}
        specific = [each for each in passing if each[0] not in refined] or passing
        best, *rest = sorted(specific, key=lambda each: (-each[1], each[0]))
        return [best, *(each for each in rest if {best[0], each[0]} in self._companions)]

    def _wins(self, claim: tuple[str, float], rival: Trigger, given: bool) -> bool:
        name, belief = claim
        return all(
            other in self._above[name]
            or (
                name not in self._above[other]
                and belief >= (min(theirs, _SURE) if given else theirs + _MARGIN)
            )
            for other, theirs in rival.types
        )

    def _extend(
        self,
        features: Features,
        stems: Ints,
        number: int,
        main: int,
        edge: int,
        side: int,
        taken: set[int],
    ) -> int:
        """The trigger's last word on one side, going on from `edge`."""
        step = 1 if side == RIGHT else -1
        weights = self._heads.weights[number, side : side + 2].astype(np.float64)
        for row in range(edge + step, main + step * (_LONGEST_REACH + 1), step):
            if row in taken or not 0 <= row < len(features):
                break
            pair = np.array([row, main])
            score = np.vdot(features.dense(pair), weights)
            score += self._heads.stem_weights[stems[pair], number, [side, side + 1]].sum()
            score += joining_prior(self._config, features.words.scores[[row]], side)[0]
            if score <= 0 or features.sentence[row] != features.sentence[main]:
                break
            edge = row
        return edge


def _moved(trigger: Trigger, by: int) -> Trigger:
    rows = range(trigger.rows.start + by, trigger.rows.stop + by)
    return replace(trigger, rows=rows, main=trigger.main + by) if by else trigger
