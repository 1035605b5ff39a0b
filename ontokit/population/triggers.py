"""From each word's scores to events: their spans, types and realis."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ontokit.corpus import Event
from ontokit.model.config import Config
from ontokit.model.encoding import Words
from ontokit.model.pieces import Pieces

# The least confidence for a class that is only close to its head's type. Half of the weaker events
# are not the class's own.
_APPROXIMATE = 0.55


@dataclass(frozen=True, slots=True)
class Trigger:
    """Some rows of `Words`, with types and confidences. Realis and links use the `main` row.

    A `given` trigger is the user's: it keeps its words, and gets a type however unlikely that is.
    """

    rows: range
    main: int
    types: list[tuple[str, float]]
    given: bool = False


Reviser = Callable[[Pieces, Words, list[Trigger]], list[Trigger]]


class TriggerDecoder:
    """Decodes triggers. `names` are the ontology's types, and `ancestors` gives those above one.

    Within an inventory all types compete, wanted or not, so a trigger of an unwanted type yields no
    event rather than the nearest wanted one. A later inventory refines an earlier one: where it
    finds Marry, Forming_relationships gives way. But no type gives way to one that is above it.
    """

    def __init__(
        self,
        config: Config,
        names: Iterable[str],
        ancestors: Callable[[str], set[str]] = lambda name: set(),
        approximate: Container[str] = (),
    ) -> None:
        self._config, self._approximate = config, approximate
        self._above = {name: ancestors(name) for name in names}
        self._names: list[list[str]] = [[] for _ in config.types]
        for name in self._above:
            for column in config.heads_of(name):
                self._names[column].append(name)
        self._companions: dict[int, list[int]] = {}
        for pair in config.companions:
            first, second = map(config.types.index, pair)
            self._companions.setdefault(first, []).append(second)
            self._companions.setdefault(second, []).append(first)
        self._continues = np.array(
            [each.continues for each in config.inventories], dtype=np.float32
        )
        cuts = (min(each.threshold, each.continues) for each in config.inventories)
        self.floor = min(cuts, default=1.0)

    def events(
        self, pieces: Pieces, words: Words, revise: Reviser | None = None
    ) -> list[list[tuple[int, Event]]]:
        """For each text, its events with the position of each one's main word."""
        found: list[list[tuple[int, Event]]] = [[] for _ in pieces.texts]
        positions = words.positions.tolist()
        sentences = pieces.sentence_of[words.positions]
        text_of, starts, ends = pieces.places(words.positions)
        realis = self.realis(words)
        triggers = self._triggers(pieces, words)
        for each in revise(pieces, words, triggers) if revise else triggers:
            row, start, end = each.main, starts[each.rows[0]], ends[each.rows[-1]]
            events = found[text_of[row]]
            # Some tokenizers count the space before a word as part of it.
            if not (trigger := pieces.texts[text_of[row]][start:end].lstrip()):
                continue
            sentence = pieces.sentences[sentences[row]]
            for name, confidence in each.types:
                fields = (trigger, name, realis[row], round(confidence, 3), sentence)
                event = Event(f"e{len(events) + 1}", end - len(trigger), end, *fields)
                events.append((positions[row], event))
        return found

    def classify(
        self, pieces: Pieces, words: Words, spans: Iterable[range], revise: Reviser | None = None
    ) -> dict[range, list[tuple[str, float]]]:
        """The types of the triggers that are given as `spans` of rows (OntoED, equation 2).

        Each gets the types that it would be found with, or else the likeliest of the ontology's.
        """
        hits = self._hits(words)
        columns = [column for column, names in enumerate(self._names) if names]
        triggers = []
        for rows in spans:
            types = next((hits[row][1] for row in rows if row in hits), [])
            if not types and columns:
                scores = words.scores[rows.start : rows.stop, columns].max(0)
                names = self._names[columns[scores.argmax()]]
                types = [(name, float(scores.max())) for name in names]
            triggers.append(Trigger(rows, rows.start, types, given=True))
        revised = revise(pieces, words, triggers) if revise else triggers
        return {each.rows: each.types for each in revised if each.given}

    def realis(self, words: Words) -> list[str | None]:
        """The realis that each word would have as a trigger."""
        if not (values := self._config.realis):
            return [None] * len(words.positions)
        best = words.scores[:, self._config.realis_columns].argmax(1)
        return [values[index] for index in best.tolist()]

    def _triggers(self, pieces: Pieces, words: Words) -> list[Trigger]:
        config = self._config
        sentences, after = pieces.sentence_of[words.positions], pieces.next_word[words.positions]
        adjacent = (after[:-1] == words.positions[1:]) & (sentences[:-1] == sentences[1:])
        continuing = (
            words.scores[1:, len(config.types) : config.realis_columns.start] >= self._continues
        )
        goes_on = [[*each, False] for each in (adjacent[:, None] & continuing).T.tolist()]
        triggers, last = [], -1
        for row, (inventory, types) in sorted(self._hits(words).items()):
            if row > last:
                last = goes_on[inventory].index(False, row)
                triggers.append(Trigger(range(row, last + 1), row, types))
        return triggers

    def _hits(self, words: Words) -> dict[int, tuple[int, list[tuple[str, float]]]]:
        """By row, the inventory that claims the word, with its types and their confidences."""
        hits: dict[int, tuple[int, list[tuple[str, float]]]] = {}
        for number, columns in enumerate(self._config.type_columns):
            threshold = self._config.inventories[number].threshold
            best = words.scores[:, columns].argmax(1) + columns.start
            rows = np.flatnonzero(words.scores[:, columns].max(1) >= threshold)
            for row, column in zip(rows.tolist(), best[rows].tolist(), strict=True):
                types = {
                    name: score
                    for each in (column, *self._companions.get(column, ()))
                    if (score := words.scores.item(row, each)) >= threshold
                    for name in self._names[each]
                    if score >= _APPROXIMATE or name not in self._approximate
                }
                if types and not (row in hits and self._refines(hits[row][1], types)):
                    hits[row] = number, list(types.items())
        return hits

    def _refines(self, types: list[tuple[str, float]], others: Iterable[str]) -> bool:
        return any(self._above[name].issuperset(others) for name, _ in types)


def with_types(event: Event, types: Sequence[tuple[str, float]]) -> list[Event]:
    """An event for each of `types`, on the trigger of `event`. The first keeps its id."""
    typed = [replace(event, type=name, confidence=round(belief, 3)) for name, belief in types]
    further = [replace(each, id=f"{event.id}-{each.type}") for each in typed[1:]]
    return [typed[0], *further] if typed else [event]
