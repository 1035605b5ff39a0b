"""An ontology with its imports: the triples, and the types and axioms read from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from pyoxigraph import Triple

from ontokit.errors import OntologyError
from ontokit.ontology.axiom_triples import read_axioms
from ontokit.ontology.axioms import Axiom
from ontokit.ontology.built_in_terms import built_in_triples, with_built_in_terms
from ontokit.ontology.class_tree import ClassTree
from ontokit.ontology.detection import detection_digest
from ontokit.ontology.digest import digest_triples
from ontokit.ontology.event_types import EventType, TypeNames, suggestion
from ontokit.ontology.files.imports import read_with_imports
from ontokit.ontology.files.locator import built_ins, same_ontology
from ontokit.ontology.index import Index, reach
from ontokit.ontology.individuals import Individuals
from ontokit.ontology.relations import find_relations
from ontokit.ontology.roles import Roles, role_domains
from ontokit.ontology.unused import Unused, unused_axioms
from ontokit.ontology.vocabulary import BUILT_IN, OK, OWL, RDF, namespace_of


class Ontology:
    """What the event types, roles and relations are.

    `Ontology(o.name, o.triples, o.root)` copies `o`. `declared_prefixes` are those of the user's
    files. They are no part of the digest. Of its `classes`, a model finds the `types`, the
    `supertypes` only group those, and the closure infers the `defined` ones.
    """

    def __init__(
        self,
        name: str,
        triples: Iterable[Triple],
        root: str | None = None,
        source: str | Path | None = None,
        declared_prefixes: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.source = source
        self.declared_prefixes = dict(declared_prefixes or {})
        self.triples = with_built_in_terms(triples)
        self._index = Index(self.triples)
        core_terms = Index(built_in_triples("core")).subjects(RDF.type)
        try:
            tree = ClassTree(self._index, core_terms, root)
            self.types, self.supertypes, self.defined = tree.event_types()
            _refuse_namesakes(self.types + self.defined)
        except OntologyError as error:
            raise OntologyError(f"{source or name}: {error}") from None
        self.classes = self.supertypes + self.defined + self.types
        self.root, self.strays = tree.root, tree.strays()
        self.relations = find_relations(self._index, core_terms, tree.event_classes())
        self._names = TypeNames(name, self.types, self.supertypes + self.defined)
        self._parents: dict[str, list[str]] = defaultdict(list)
        self._children: dict[str, list[str]] = defaultdict(list)
        for found in self.classes:
            for parent in found.parents:
                self._parents[found.name].append(parent)
                self._children[parent].append(found.name)

    @classmethod
    def load(cls, name_or_path: str | Path = "ontoevent", root: str | None = None) -> "Ontology":
        """Read a built-in ontology or a file. `root` names the class that the types are under."""
        known = built_ins()
        source: str | Path = str(name_or_path).lower().removeprefix(BUILT_IN)
        if isinstance(name_or_path, str) and name_or_path in known:
            path = known[name_or_path]
        elif (path := Path(name_or_path).expanduser()).is_file():
            source = path.resolve()
        elif source in known:
            path = known[str(source)]
        else:
            names = [name for name in known if name != "core"]
            raise OntologyError(
                f"{name_or_path} is neither a file nor a built-in ontology "
                f"({', '.join(names)}){suggestion(str(name_or_path), names)}"
            )
        prefixes: dict[str, str] = {}
        if not (triples := [quad.triple for quad in read_with_imports(path, prefixes=prefixes)]):
            raise OntologyError(f"{path} holds no RDF statements")
        return cls(Path(path.name.removesuffix(".gz")).stem, triples, root, source, prefixes)

    def type(self, name: str) -> EventType:
        """The type or supertype called `name`, or `Super.Sub`, in any case, with `-` or `_`.

        Its IRI will also do, in full or with one of `prefixes` or `declared_prefixes`.
        """
        prefix, colon, rest = name.partition(":")
        if colon and prefix in self.declared_prefixes and prefix not in self.prefixes:
            return self._names[self.declared_prefixes[prefix] + rest]
        return self._names[rest if colon and prefix in self.prefixes else name.strip("<>")]

    def mention_type(self, name: str) -> EventType:
        """As `type`, but a supertype or a defined type is refused: neither can be a label."""
        if (found := self.type(name)) in self.defined:
            raise OntologyError(
                f"{found.name} is defined by axioms, so it is inferred and no label"
            )
        if found in self.supertypes:
            raise OntologyError(f"{found.name} is a supertype; choose one of the types under it")
        return found

    def ancestors(self, name: str) -> set[str]:
        """The names of all the classes above the one whose `name` this is."""
        return reach([name], lambda each: self._parents.get(each, ())) - {name}

    def descendants(self, name: str) -> set[str]:
        """The names of all the classes below the one whose `name` this is."""
        return reach([name], lambda each: self._children.get(each, ())) - {name}

    @cached_property
    def roles(self) -> Roles:
        """The four general roles, their narrower names, and any roles of the user's own."""
        return Roles(self.name, self._index)

    @cached_property
    def individuals(self) -> Individuals:
        """The named individuals, which arguments are linked to by their labels."""
        return Individuals(self._index)

    @cached_property
    def namespace(self) -> str:
        """What `ev:` stands for: the namespace of the file's own types, not of imported ones."""
        imported = set(map(same_ontology, self._index.targets(OWL.imports)))
        headers = set(map(same_ontology, self._index.instances(OWL.Ontology)))
        own = headers - imported - {BUILT_IN + "core"}
        counts = Counter(namespace_of(found.iri) for found in self.classes)

        def rank(namespace: str) -> tuple[bool, bool, int, str]:
            ontology = same_ontology(namespace)
            return ontology in own, ontology not in imported, counts[namespace], namespace

        return max(counts, key=rank, default=OK.iri)

    @cached_property
    def prefixes(self) -> dict[str, str]:
        """`ev`, and a prefix for each built-in ontology that it takes types from."""
        others = {name: f"{BUILT_IN}{name}#" for name in built_ins()}
        used = {found.iri.partition("#")[0] + "#" for found in self.types} - {self.namespace}
        return {"ev": self.namespace} | {name: iri for name, iri in others.items() if iri in used}

    @cached_property
    def axioms(self) -> tuple[Axiom, ...]:
        """The axioms that the closure uses."""
        return read_axioms(self.triples)

    @cached_property
    def unused(self) -> tuple[Unused, ...]:
        """The logical axioms that the closure ignores, by kind."""
        return unused_axioms(self.triples, role_domains(self._index))

    @cached_property
    def digest(self) -> str:
        """A hash of the triples and the root, whatever their syntax and blank-node labels."""
        return digest_triples(self.triples, self.root or "")

    @cached_property
    def detection_digest(self) -> str:
        """A hash of only what a detector uses. While it stays the same, so does a reading."""
        return detection_digest(self.triples, self.supertypes + self.types, self.relations)

    def __repr__(self) -> str:
        return f"<Ontology {self.name}: {len(self.types)} types, {len(self.relations)} relations>"


def _refuse_namesakes(types: Iterable[EventType]) -> None:
    iris: dict[str, str] = {}
    for found in types:
        if (other := iris.setdefault(found.name, found.iri)) != found.iri:
            raise OntologyError(
                f"two event types are called {found.name}, <{other}> and <{found.iri}>, and "
                "records could not tell them apart: rename one, or choose a root above only one"
            )
