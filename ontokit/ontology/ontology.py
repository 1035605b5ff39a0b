"""An ontology with its imports: the triples, and the types and axioms read from them."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from pyoxigraph import CanonicalizationAlgorithm, Dataset, Quad, Triple

from ontokit.errors import OntologyError
from ontokit.ontology.axioms import Axiom, read_axioms
from ontokit.ontology.event_types import ClassTree, EventType, type_key
from ontokit.ontology.imports import BUILT_IN, read_with_imports
from ontokit.ontology.index import Index
from ontokit.ontology.unused import Unused, unused_axioms
from ontokit.ontology.vocabulary import OK, local_name, namespace_of
from ontokit.resources import ONTOLOGIES


class Ontology:
    """What the event types and relations are. `Ontology(o.name, o.triples, o.root)` copies `o`."""

    def __init__(self, name: str, triples: Iterable[Triple], root: str | None = None) -> None:
        self.name = name
        self.triples = tuple(dict.fromkeys(triples))
        self._index = Index(self.triples)
        tree = ClassTree(self._index)
        self.root = root and next(i for i in tree.classes if root in (i, local_name(i)))
        self.types, self.supertypes = map(tuple, tree.event_types(self.root))
        self.namespace = namespace_of(self.types[0].iri) if self.types else OK.iri
        self.relations = {
            local_name(iri): iri
            for iri in sorted(self._index.subjects(OK.links, OK.EventMention))
        }

    @classmethod
    def load(cls, name_or_path: str | Path = "ontoevent", root: str | None = None) -> "Ontology":
        """Read a built-in ontology or a file. `root` names the class that the types are under."""
        path = Path(name_or_path)
        if not path.is_file():
            path = ONTOLOGIES / f"{name_or_path}.ttl"
        triples = [quad.triple for quad in read_with_imports(path)]
        if not any(getattr(t.subject, "value", "") == BUILT_IN + "core" for t in triples):
            triples += [quad.triple for quad in read_with_imports(ONTOLOGIES / "core.ttl")]
        return cls(path.stem, triples, root)

    @cached_property
    def axioms(self) -> tuple[Axiom, ...]:
        """The axioms that the closure uses."""
        return read_axioms(self.triples)

    @cached_property
    def unused(self) -> tuple[Unused, ...]:
        """The logical axioms that the closure ignores, by kind."""
        return unused_axioms(self.triples)

    @cached_property
    def digest(self) -> str:
        """A hash of the triples and the root, whatever their syntax and blank-node labels."""
        dataset = Dataset(Quad(*triple) for triple in self.triples)
        dataset.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
        return sha256("\n".join([self.root or "", *sorted(map(str, dataset))]).encode()).hexdigest()

    def type(self, name: str) -> EventType:
        """The type or supertype called `name`."""
        for found in (*self.types, *self.supertypes):
            if type_key(found.name) == type_key(name):
                return found
        raise OntologyError(f"{self.name} has no event type {name!r}")
