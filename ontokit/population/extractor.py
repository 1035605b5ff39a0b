"""A network and an ontology, applied to some documents (OntoED, section 3.3)."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ontokit.corpus import Document, Event, Relation
from ontokit.model.encoding import Backend, Mapper, Words, encode
from ontokit.model.lexicon import CONSIDERED, Lexicon
from ontokit.model.pairs import candidate_pairs, pair_runs
from ontokit.model.pieces import Floats, Ints, Pieces
from ontokit.ontology import Ontology
from ontokit.population.arguments import ArgumentFinder, Mentions
from ontokit.population.links import LinkDecoder
from ontokit.population.triggers import Reviser, TriggerDecoder, with_types
from ontokit.reasoning.entailment import Entailment


@dataclass(frozen=True)
class ScoredDocument:
    """A document's mentions in text order, with the scores of the pairs among them."""

    events: list[Event]
    pairs: Ints
    probabilities: Floats


class Extractor:
    """Finds events, arguments and links. `revise` adds the triggers of the other types."""

    def __init__(
        self,
        backend: Backend,
        ontology: Ontology,
        links: bool = True,
        revise: Reviser | None = None,
        lexicon: Lexicon | None = None,
        approximate: Container[str] = (),
    ) -> None:
        self.backend, self._revise, self._lexicon = backend, revise, lexicon
        names = (each.name for each in ontology.types)
        self.triggers = TriggerDecoder(backend.config, names, ontology.ancestors, approximate)
        self.links = LinkDecoder(backend.config, Entailment.by_name(ontology))
        self._finds_links = links and bool(backend.config.outcomes)
        self.arguments = ArgumentFinder(backend, ontology) if backend.config.roles else None

    def extract(
        self, documents: Sequence[Document], given: bool = False, mapper: Mapper = map
    ) -> list[Document]:
        """The documents with their events and links. With `given`, they keep their triggers."""
        results = []
        for document, scored in zip(documents, self.read(documents, given, mapper), strict=True):
            events = scored.events
            found = self.links.decode(scored.pairs, scored.probabilities)
            links = tuple(Relation(events[a].id, events[b].id, r, p) for a, b, r, p in found)
            labelled = replace(document, events=tuple(events), relations=links)
            results.append(replace(labelled, complete=True, exhaustive=()))
        return results

    def read(
        self, documents: Sequence[Document], given: bool = False, mapper: Mapper = map
    ) -> list[ScoredDocument]:
        """As `extract`, up to the point where links are chosen."""
        pieces = Pieces([document.text for document in documents], self.backend.tokenizer)
        words, mentions = (
            self._given(pieces, documents, mapper) if given else self.mentions(pieces, mapper)
        )
        if self.arguments:
            mentions = self.arguments.add(pieces, words.middle, mentions, mapper)
        return [self._score_pairs(pieces, index, own, words) for index, own in enumerate(mentions)]

    def mentions(self, pieces: Pieces, mapper: Mapper = map) -> tuple[Words, list[Mentions]]:
        """What the encoder gives, and each text's events before they have arguments."""
        floor = 0 if self._revise else min(CONSIDERED, self.triggers.floor)
        words = self._adjusted(pieces, self._encode(pieces, floor, None, mapper))
        return words, self.triggers.events(pieces, words, self._revise)

    def _encode(self, pieces: Pieces, floor: float, wanted: Ints | None, mapper: Mapper) -> Words:
        return encode(self.backend, pieces, floor, wanted, mapper, middle=bool(self.arguments))

    def _adjusted(self, pieces: Pieces, words: Words) -> Words:
        return self._lexicon.adjust(self.backend.config, pieces, words) if self._lexicon else words

    def _given(
        self, pieces: Pieces, documents: Sequence[Document], mapper: Mapper
    ) -> tuple[Words, list[Mentions]]:
        """The documents' own events with their realis, and with types where they have none."""
        located = [locate(pieces, index, each) for index, each in enumerate(documents)]
        untyped = {
            (index, event.start, event.end): pieces.words(index, event)
            for index, own in enumerate(located)
            for _, event in own
            if event.type is None
        }
        firsts = np.array([position for own in located for position, _ in own], dtype=np.int64)
        wanted = np.concatenate([firsts, *untyped.values()])
        floor = 0 if untyped and self._revise else np.inf
        words = self._encode(pieces, floor, wanted, mapper)
        realis = dict(zip(words.positions.tolist(), self.triggers.realis(words), strict=True))
        spans, types = {}, {}
        for place, positions in untyped.items():
            rows = words.rows(positions).tolist()
            spans[place] = range(rows[0], rows[-1] + 1)
        if spans:
            adjusted = self._adjusted(pieces, words)
            types = self.triggers.classify(pieces, adjusted, spans.values(), self._revise)
        mentions: list[Mentions] = [[] for _ in documents]
        for index, own in enumerate(located):
            for at, event in own:
                chosen = types[spans[index, event.start, event.end]] if event.type is None else []
                typed = with_types(replace(event, realis=realis[at]), chosen)
                mentions[index] += ((at, each) for each in typed)
        return words, mentions

    def _score_pairs(
        self, pieces: Pieces, text: int, mentions: Mentions, words: Words
    ) -> ScoredDocument:
        positions, pairs = mention_pairs(mentions if self._finds_links else [])
        parts = [np.zeros((0, 1 + len(self.backend.config.outcomes)), dtype=np.float32)]
        for _, used, among, features in pair_runs(pieces, text, positions, pairs):
            parts.append(self.backend.link(words.vectors[words.rows(used)], among, features))
        return ScoredDocument([event for _, event in mentions], pairs, np.concatenate(parts))


def locate(pieces: Pieces, text: int, document: Document) -> Mentions:
    """The document's events in text order, each with the position of its first piece."""
    found = [(pieces.words(text, event), event) for event in document.events]
    return sorted(((int(at[0]), event) for at, event in found if len(at)), key=lambda m: m[0])


def mention_pairs(mentions: Mentions) -> tuple[Ints, Ints]:
    """The positions of `mentions`, and the candidate pairs. Two types on a span are one mention."""
    positions = np.array([position for position, _ in mentions], dtype=np.int64)
    distinct = np.flatnonzero(np.diff(positions, prepend=-1))
    return positions, distinct[candidate_pairs(len(distinct))]
