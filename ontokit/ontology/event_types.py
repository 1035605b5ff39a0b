"""Which classes of an ontology are event types, and what it says of each."""

import re
from collections import defaultdict
from dataclasses import dataclass

from pyoxigraph import NamedNode

from ontokit.ontology.index import Index, reach
from ontokit.ontology.vocabulary import OK, OWL, RDF, RDFS, SKOS, XSD, local_name

_ESO_SITUATION = "http://www.newsreader-project.eu/domain-ontology#Situation"
_OBO_DEFINITION = NamedNode("http://purl.obolibrary.org/obo/IAO_0000115")


@dataclass(frozen=True)
class EventType:
    """A class of events. `parents` holds the names of the event classes directly above it."""

    iri: str
    name: str
    label: str
    definition: str = ""
    seeds: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()


def type_key(name: str) -> str:
    """What spellings of a type's name share: `Life.Be-Born` and `be_born` both give `be_born`."""
    return spelling(name.rpartition(".")[2])


def spelling(name: str) -> str:
    """A name without regard to case, or to `-`, `_` and space."""
    return re.sub(r"[-_\s]+", "_", name.strip()).casefold()


class ClassTree:
    """The named classes and their stated hierarchy."""

    def __init__(self, index: Index) -> None:
        self._index = index
        named = index.instances(OWL.Class, RDFS.Class) | index.subjects(RDFS.subClassOf)
        named |= index.targets(RDFS.subClassOf)
        self.classes = {
            iri for iri in named if not iri.startswith((OWL.iri, RDF.iri, RDFS.iri, XSD.iri))
        }
        self.parents = {
            iri: index.links(iri, RDFS.subClassOf) & self.classes - {iri} for iri in self.classes
        }
        self.children: dict[str, set[str]] = defaultdict(set)
        for iri, parents in self.parents.items():
            for parent in parents:
                self.children[parent].add(iri)

    def event_types(self, root: str | None) -> tuple[list[EventType], list[EventType]]:
        """The types to predict, and the classes between them and the root."""
        own = {iri for iri in self.classes if not iri.startswith(OK.iri)}
        roots = {root} if root else {iri for iri in self.classes if self._is_root(iri)}
        below = reach(roots, self.children.__getitem__) & own
        events = below - roots or (below if root else own - self.roots())
        types = {iri for iri in events if self._is_type(iri)}
        return (
            [self._describe(iri, events) for iri in sorted(types)],
            [self._describe(iri, events) for iri in sorted(events - types)],
        )

    def roots(self) -> set[str]:
        return {iri for iri in self.classes if self._is_root(iri)}

    def _is_root(self, iri: str) -> bool:
        return iri == _ESO_SITUATION or local_name(iri).casefold() == "event"

    def _is_type(self, iri: str) -> bool:
        return not self.children[iri] or bool(self._index.texts(iri, SKOS.altLabel, SKOS.example))

    def _describe(self, iri: str, events: set[str]) -> EventType:
        name = local_name(iri)
        labels = self._index.texts(iri, SKOS.prefLabel, RDFS.label)
        return EventType(
            iri=iri,
            name=name,
            label=labels[0] if labels else name,
            definition=" ".join(self._index.texts(iri, SKOS.definition, RDFS.comment)),
            seeds=self._index.texts(iri, SKOS.altLabel),
            examples=self._index.texts(iri, SKOS.example),
            parents=tuple(sorted(map(local_name, self.parents[iri] & events))),
        )
