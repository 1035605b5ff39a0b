"""Which of an ontology's classes are event types, and what it says of each."""

from collections import defaultdict
from collections.abc import Iterable

from pyoxigraph import NamedNode

from ontokit.errors import OntologyError
from ontokit.ontology.annotations import Annotations, labels
from ontokit.ontology.definitions import defined_classes, union_members
from ontokit.ontology.event_types import EventType, spelling, suggestion
from ontokit.ontology.index import Index, reach
from ontokit.ontology.vocabulary import BUILT_IN, OWL, RDFS, RESERVED, SKOS, local_name

_ESO = "http://www.newsreader-project.eu/domain-ontology#"
_ESO_ROOTS = {f"{_ESO}DynamicEvent", f"{_ESO}StaticEvent"}


class ClassTree:
    """The named classes, their stated hierarchy, and the part of it that is about events."""

    def __init__(self, index: Index, core_terms: set[str], root: str | None) -> None:
        self._index = index
        self._annotations = Annotations(index)
        named = index.instances(OWL.Class, RDFS.Class)
        named |= index.subjects(RDFS.subClassOf) | index.targets(RDFS.subClassOf)
        self._classes = {iri for iri in named if not iri.startswith(RESERVED)}
        self._classes -= index.instances(RDFS.Datatype)
        self._classes -= {iri for iri in named if index.texts(iri, OWL.deprecated) == ("true",)}
        self._equivalents = index.both_ways(OWL.equivalentClass)
        self._parents = {iri: self._stated_parents(iri) for iri in self._classes}
        self._children: dict[str, set[str]] = defaultdict(set)
        for iri, parents in self._parents.items():
            for parent in parents:
                self._children[parent].add(iri)

        self.root = self._named(root) if root else None
        # ok:Event and the event classes of SEM, schema.org and DUL all have this name.
        usual = {iri for iri in self._classes if spelling(local_name(iri)) == "event"}
        self._roots = {self.root} if self.root else usual | (self._classes & _ESO_ROOTS)
        self._own = own = self._classes - core_terms
        below = reach(self._roots, self._children.__getitem__) & own
        self._events = below - self._roots or (below if root else own)
        self._defined = defined_classes(index) & own - self._roots
        # A union of event types is one too, though nothing puts it under the root.
        unions = {iri: union_members(index, iri) for iri in self._defined}
        self._events |= {iri for iri, parts in unions.items() if parts and parts <= self._events}

    def event_types(self) -> tuple[tuple[EventType, ...], ...]:
        """The types, the built-in classes that only group them, and the defined ones, by name."""
        ordered = sorted(self._events, key=lambda iri: (local_name(iri), iri))
        types = set(filter(self._is_type, self._events - self._defined))
        groups = types, self._events - types - self._defined, self._defined
        return tuple(tuple(self._describe(x) for x in ordered if x in group) for group in groups)

    def event_classes(self) -> set[str]:
        """Every class that a mention can get from its type."""
        return self._with_equivalents(reach(self._events | self._roots, self._parents.__getitem__))

    def strays(self) -> tuple[str, ...]:
        """The names of classes that were probably meant as types, but were given no parent."""
        loose = [
            iri
            for iri in self._own - self._with_equivalents(self._events | self._roots)
            if not (self.root or iri.startswith(BUILT_IN) or self._parents[iri])
            and not (self._children[iri] or iri in self._defined)
        ]
        if not all(iri.startswith(BUILT_IN) for iri in self._events):
            loose = [iri for iri in loose if self._index.texts(iri, SKOS.altLabel, SKOS.example)]
        return tuple(sorted(map(local_name, loose)))

    def _with_equivalents(self, classes: Iterable[str]) -> set[str]:
        return reach(classes, self._equivalents.__getitem__)

    def _stated_parents(self, iri: str) -> set[str]:
        parents = self._index.links(iri, RDFS.subClassOf)
        for predicate in (RDFS.subClassOf, OWL.equivalentClass):
            parents |= self._index.operands(iri, predicate, OWL.intersectionOf)
        direct = self._index.members(iri, OWL.intersectionOf)
        parents |= {member.value for member in direct if isinstance(member, NamedNode)}
        return self._with_equivalents(parents) & self._classes - {iri}

    def _named(self, name: str) -> str:
        """The class that a user means by an IRI, a name with or without a prefix, or a label."""
        if (iri := name.strip("<>")) in self._classes:
            return iri
        wanted = spelling(name.rpartition(":")[2])
        matches = [iri for iri in self._classes if spelling(local_name(iri)) == wanted]
        matches = matches or [
            iri for iri in self._classes if wanted in map(spelling, labels(self._index, iri))
        ]
        # Of several with one name, such as the user's Event and core's, take the one in use.
        holding = [iri for iri in matches if any(self._children[iri] - set(matches))]
        if len(matches := holding or matches) > 1:
            raise OntologyError(f"the root {name!r} could be {' or '.join(sorted(matches))}")
        if not matches:
            hint = suggestion(wanted, sorted(map(local_name, self._classes)))
            raise OntologyError(f"the root {name!r} is not one of its classes{hint}")
        return matches[0]

    def _is_type(self, iri: str) -> bool:
        """A built-in class that only groups others is no type. A user's class always is one."""
        children = self._children[iri] if iri.startswith(BUILT_IN) else set()
        groups = any(child.startswith(BUILT_IN) for child in children)
        return not groups or bool(self._index.texts(iri, SKOS.altLabel, SKOS.example))

    def _describe(self, iri: str) -> EventType:
        parents = tuple(sorted(map(local_name, self._parents[iri] & self._events)))
        return self._annotations.describe(iri, parents)
