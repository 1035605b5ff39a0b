"""Finds the triggers of new types, and resolves their overlaps with the model's own types."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ontokit.model.config import Config
from ontokit.model.encoding import Words
from ontokit.model.pieces import Bools, Floats, Ints, Pieces
from ontokit.ontology import Ontology
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.extents import Extents
from ontokit.population.new_types.heads import CUT, NEVER, confidence
from ontokit.population.new_types.learnt import Learnt
from ontokit.population.new_types.rejections import Claim, Vetoes
from ontokit.population.new_types.scores import Scored, Scorer
from ontokit.population.triggers import Trigger

# A new type takes a word from a known one with this confidence, if the user gave the word as its
# trigger, and otherwise only if it is ahead by this margin. From its supertype it needs less.
_SURE, _MARGIN = 0.7, 0.2


class NewTypes:
    """Revises the model's triggers with what was `learnt` of `types`."""

    def __init__(
        self,
        types: Sequence[Description],
        learnt: Learnt,
        digest: str,
        ontology: Ontology,
        config: Config,
        embeddings: Floats,
    ) -> None:
        self.names, self.digest = [each.name for each in types], digest
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._replaced = {each.name for each in types if not each.is_extended}
        self._heads, self._config, self._embeddings = learnt.heads, config, embeddings
        self._scorer = Scorer(types, config, learnt.meanings, learnt.shown, learnt.bearings)
        self._is_extended = np.array([each.is_extended for each in types])
        rejected, defined = learnt.rejected, learnt.meanings.senses
        known_as = [[config.types[head] for head in each.heads] for each in types]
        self._vetoes = Vetoes(rejected, learnt.accepted, defined, known_as) if rejected else None
        self._above = {each.name: ontology.ancestors(each.name) for each in ontology.types}
        companions = (*(learnt.heads.companions if learnt.heads else ()), *config.companions)
        self._companions = {frozenset(pair) for pair in companions}

    def scores(self, pieces: Pieces, words: Words, given: Ints) -> Floats:
        """[words, types], for all the words of `pieces`. The rows `given` rank every type."""
        blocks = []
        for rows, forms, some in self._scorer.blocks(pieces, words):
            own = [row - rows.start for row in given.tolist() if row in rows]
            blocks.append(self._scorer.read(forms, some, self._heads, self._embeddings, own).scores)
        return np.concatenate(blocks)

    def revise(self, pieces: Pieces, words: Words, known: list[Trigger]) -> list[Trigger]:
        """The `known` triggers and the new types' together, with no two on one word.

        Given triggers only have their types revised, and none is added to them.
        """
        found: list[Trigger] = []
        for rows, forms, some in self._scorer.blocks(pieces, words):
            own = [_moved(each, -rows.start) for each in known if each.main in rows]
            given = [row for each in own if each.given for row in each.rows]
            scored = self._scorer.read(forms, some, self._heads, self._embeddings, given)
            for claim in (vetoed := self._vetoed(scored, own)):
                scored.scores[claim] = NEVER
            # The model's own triggers stand for an extended type, which only gains given words.
            scored.scores[self._is_extended & ~scored.given] = 2 * NEVER
            own = list(self._remaining(own, vetoed))
            revised = (
                [self._classify(each, scored) for each in own]
                if given
                else self._find(scored, own, Extents(self._config, self._heads, scored, some))
            )
            found += (_moved(each, rows.start) for each in revised)
        return found

    def _vetoed(self, scored: Scored, known: list[Trigger]) -> set[Claim]:
        if self._vetoes is None:
            return set()
        rows, types = np.nonzero(scored.scores > CUT)
        claims = set(zip(rows.tolist(), types.tolist(), strict=True))
        for each in known:
            numbers = [self._numbers[name] for name, _ in each.types if name in self._numbers]
            claims.update(product(each.rows, numbers))
        return self._vetoes.among(scored.forms, sorted(claims), scored.scores)

    def _remaining(self, known: list[Trigger], vetoed: set[Claim]) -> Iterator[Trigger]:
        """The model's triggers, less the types that are vetoed or that are scored here instead."""
        for each in known:
            kept = [
                (name, belief)
                for name, belief in each.types
                if name not in self._replaced
                and not any((row, self._numbers.get(name)) in vetoed for row in each.rows)
            ]
            yield replace(each, types=kept)

    def _find(self, scored: Scored, known: list[Trigger], extents: Extents) -> list[Trigger]:
        by_row = {row: each for each in known if each.types for row in each.rows}
        taken: set[int] = set()
        best = scored.scores.max(1)
        rows = np.flatnonzero(best > CUT)
        # Phrases go first, or Flood would take the second word of "flash flood".
        single = ~np.isin(rows, [row for row, _ in scored.phrases])
        for row in rows[np.lexsort((-best[rows], single))].tolist():
            if row in taken:
                continue
            types = self._choose(scored.scores[row], scored.given[row])
            number = self._numbers[types[0][0]]
            if row in by_row and not self._wins(types[0], by_row[row], scored.given[row, number]):
                continue
            span = scored.phrases.get((row, number), range(row, row + 1))
            span = range(row, row + 1) if taken.intersection(span) else span
            trigger = Trigger(extents.extend(span, row, number, taken), row, types)
            for beaten in [by_row[each] for each in trigger.rows if each in by_row]:
                by_row |= dict.fromkeys(beaten.rows, replace(beaten, types=[]))
            by_row |= dict.fromkeys(trigger.rows, trigger)
            taken.update(trigger.rows)
        return [each for row, each in sorted(by_row.items()) if row == each.main and each.types]

    def _classify(self, trigger: Trigger, scored: Scored) -> Trigger:
        """As in `_find`, except that the likeliest type has the trigger if none would find it."""
        rows = slice(trigger.rows.start, trigger.rows.stop)
        own, given = scored.scores[rows].max(0), scored.given[rows].max(0)
        types, passes = self._choose(own, given), own.max() > CUT
        if not trigger.types:
            return replace(trigger, types=types)
        name, belief = trigger.types[0]
        column = self._config.heads_of(name)[0]
        if belief < self._config.inventories[self._config.column_groups[column]].threshold:
            wins = passes or (types[0][0] in self._replaced and types[0][1] > belief)
        else:
            wins = passes and self._wins(types[0], trigger, given[self._numbers[types[0][0]]])
        return replace(trigger, types=types) if wins else trigger

    def _choose(self, scores: Floats, given: Bools) -> list[tuple[str, float]]:
        """The best of the most specific types, and then those that may share a trigger with it."""
        numbers = np.flatnonzero(scores > CUT).tolist() or [int(scores.argmax())]
        passing = {self.names[number]: confidence(scores[number]) for number in numbers}
        refined = {
            above
            for name, belief in passing.items()
            for above in passing.keys() & self._above[name]
            if _refines(belief, passing[above], given[self._numbers[name]])
        }
        specific = sorted(passing.keys() - refined or passing)
        best, *rest = sorted(specific, key=lambda name: -passing[name])
        shared = (name for name in rest if {best, name} in self._companions)
        return [(name, passing[name]) for name in (best, *shared)]

    def _wins(self, claim: tuple[str, float], rival: Trigger, given: bool) -> bool:
        name, belief = claim

        def beats(other: str, theirs: float) -> bool:
            if other in self._above[name]:
                return _refines(belief, theirs, given)
            if other == name or name in self._above[other]:
                return False
            return belief >= (min(theirs, _SURE) if given else theirs + _MARGIN)

        return all(beats(*each) for each in rival.types)


def _refines(belief: float, supertype: float, given: bool) -> bool:
    """A weak guess at Infanticide leaves "homicide" to Murder, which is true either way."""
    return given or belief >= supertype


def _moved(trigger: Trigger, by: int) -> Trigger:
    rows = range(trigger.rows.start + by, trigger.rows.stop + by)
    return replace(trigger, rows=rows, main=trigger.main + by) if by else trigger
