"""What the labels and the ontologies together let a model predict."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from ontokit.corpus import Document, Event, Source, mentions_of, read_corpus
from ontokit.corpus.plain_text import PlainDocument
from ontokit.errors import CorpusError
from ontokit.evaluation.link_labels import NO_RELATION
from ontokit.model.config import Config, Inventory
from ontokit.ontology import Ontology, type_key
from ontokit.ontology.display import counted
from ontokit.ontology.event_types import by_key, suggestion
from ontokit.reasoning.entailment import Atom, Entailment

if TYPE_CHECKING:
    from ontokit.training.encoder import Encoder

log = logging.getLogger(__name__)

_FAULTS_SHOWN = 20


class Schema:
    """The types of several ontologies. A type that two share takes its name from the first."""

    def __init__(self, ontologies: Sequence[Ontology]) -> None:
        self.ontologies = ontologies
        self.main = ontologies[-1]
        self.entailment = Entailment.by_name(self.main)
        self.names: dict[str, str] = {}
        self._unknown_roles: set[str] = set()
        self._inventories = []
        for ontology in ontologies:
            new = by_key(each.name for each in ontology.types)
            self._inventories.append([name for key, name in new.items() if key not in self.names])
            self.names = new | self.names

    def read(self, sources: Sequence[Source]) -> list[list[Document]]:
        """As `checked`, in plain words."""
        return plain(self.checked(sources))

    def checked(self, sources: Sequence[Source]) -> list[list[Document]]:
        """Each source, with the model's names for types. A fault stops training."""
        faults: list[CorpusError] = []
        read = [list(read_corpus(s, on_error=faults.append, check=self._check)) for s in sources]
        if faults:
            lines = "\n".join(map(str, faults[:_FAULTS_SHOWN]))
            raise CorpusError(f"{counted(len(faults), 'record')} cannot be used:\n{lines}")
        if unknown := sorted(self._unknown_roles):
            shown = ", ".join(map(repr, unknown[:_FAULTS_SHOWN]))
            log.warning("%s lacks these roles, so they are not learned: %s", self.main.name, shown)
            self._unknown_roles.clear()
        return read

    def config(self, documents: list[Document], encoder: "Encoder", all_types: bool) -> Config:
        events = [event for document in documents for event in document.events]
        labelled = {event.type for event in events if event.type}
        groups = [[n for n in names if all_types or n in labelled] for names in self._inventories]
        inventories = tuple(Inventory(tuple(names)) for names in groups if names)
        return Config(
            encoder=encoder.name,
            revision=encoder.revision,
            window=encoder.window,
            inventories=inventories,
            realis=tuple(sorted({event.realis for event in events if event.realis})),
            companions=_companions(documents, inventories),
            outcomes=self._outcomes({link.type for each in documents for link in each.relations}),
        )

    def _check(self, document: Document) -> Document:
        relations = [*self.main.relations, NO_RELATION]
        for name in {link.type for link in document.relations}.union(document.exhaustive):
            if name not in relations:
                fix = suggestion(name, relations)
                raise CorpusError(f"{self.main.name} has no relation {name!r}{fix}")
        return replace(document, events=tuple(map(self._renamed, document.events)))

    def _renamed(self, event: Event) -> Event:
        """The model learns the general role of an argument, or else the user's own."""
        arguments = []
        for argument in event.arguments or ():
            if role := self.main.roles.get(argument.role):
                arguments.append(replace(argument, role=role.general or role.name))
            else:
                self._unknown_roles.add(argument.role)
        return replace(
            event,
            type=event.type and self._name(event.type),
            arguments=None if event.arguments is None else tuple(arguments),
        )

    def _name(self, label: str) -> str:
        key = type_key(label)
        return self.names[
            key if key in self.names else type_key(self.main.mention_type(label).name)
        ]

    def _outcomes(self, labels: set[str]) -> tuple[Atom, ...]:
        """Each labelled relation in both directions, under one of its names."""
        entailment = self.entailment
        atoms = {(name, way) for name in labels - {NO_RELATION} for way in (True, False)}
        said = {same for atom in atoms for same in entailment.synonyms(atom)}
        every = [(name, way) for name in self.main.relations for way in (True, False)]
        for name in labels & entailment.symmetric:
            # An undirected label can take its direction from another label that the axioms tie in.
            same = set(entailment.synonyms((name, True)))
            kinds = {atom for atom in every if (name, True) in entailment[atom]} - same
            if kinds and all(entailment[kind] & (said - same) for kind in kinds):
                atoms = atoms - same | kinds
        return tuple(sorted({entailment.synonyms(atom)[0] for atom in atoms}))


def plain(sources: list[list[Document]]) -> list[list[Document]]:
    return [[PlainDocument(each).document for each in source] for source in sources]


def _companions(
    documents: list[Document], inventories: Sequence[Inventory]
) -> tuple[tuple[str, str], ...]:
    """The pairs of types in one inventory that share a trigger more than once."""
    group = {name: each for each in inventories for name in each.types}
    mentions = (each for document in documents for each in mentions_of(document.events).values())
    counts = Counter(pair for each in mentions for pair in combinations(sorted(each.types), 2))
    return tuple(sorted((a, b) for (a, b), n in counts.items() if n > 1 and group[a] is group[b]))
