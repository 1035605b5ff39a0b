"""How far a graph's axioms reach, which decides what has to be closed together."""

from collections.abc import Iterable, Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from ontokit.graph.rdf.iris import OWNED
from ontokit.graph.rdf.lines import A
from ontokit.graph.rdf.triples import BRIDGES
from ontokit.ontology import Ontology
from ontokit.ontology.axioms import (
    Axiom,
    Domain,
    EquivalentProperty,
    Functional,
    Inverse,
    InverseFunctional,
    PropertyChain,
    Range,
    SubProperty,
    Symmetric,
    Transitive,
)
from ontokit.ontology.class_axioms import HasValue, Key, MaxCardinality, SomeValues, Union
from ontokit.ontology.index import components
from ontokit.ontology.vocabulary import DCTERMS, GEO, NIF, OK, OWL, PROV, RDFS, SEM, Node

# These are about shared nodes, but give only what is stated anyway or follows from places alone.
_HARMLESS = {
    Range(OK.instanceOf, OK.EventType),
    Range(OK.entity, OK.Entity),
    Range(OK.location, OK.Place),
    Transitive(OK.within),
    Domain(OK.within, OK.Place),
    Range(OK.within, OK.Place),
}
_CO_SUPER = {
    Symmetric(OK.coSuper),
    Transitive(OK.coSuper),
    Domain(OK.coSuper, OK.EventType),
    Range(OK.coSuper, OK.EventType),
}
_OF_ENTITIES = {OK.Entity, OK.kind, RDFS.label}
_OF_PLACES = {OK.Place, OK.within, OK.country, GEO.lat, GEO.long}
# Apart from roles and relations, a document's predicates all begin with one of these.
_OF_DOCUMENTS = (OK.iri, NIF.iri, DCTERMS.iri, PROV.iri, SEM.iri, RDFS.label.value)

_Reading = Domain | SomeValues | HasValue  # They conclude nothing about a property's object.
_Joining = SubProperty | EquivalentProperty | Inverse | PropertyChain


class Scope:
    """The `axioms` that can give a statement about something with a name, and what they use."""

    def __init__(self, stated: tuple[Axiom, ...], ontology: Ontology) -> None:
        self.axioms = _with_effect(stated)
        self.anonymous = {str(x).encode() for x in _terms(stated) if isinstance(x, BlankNode)}
        others = [axiom for axiom in self.axioms if axiom not in _HARMLESS]
        self.terms = terms = _terms(others)
        # The predicates of the triples that an axiom can use or produce, as in N-Triples.
        self.predicates = {A, str(OK.within), str(OWL.differentFrom), *map(str, terms)}

        fixed = [x for x in others if isinstance(x, HasValue) and not isinstance(x.value, Literal)]
        bridges = BRIDGES | {axiom.property for axiom in fixed}
        # The classes of shared nodes that decide the classes of a document's own.
        self.fillers = {x.filler for x in others if type(x) is SomeValues and x.property in bridges}
        keys = [x for x in others if isinstance(x, Key | InverseFunctional)]
        single = [x for x in others if isinstance(x, Functional | MaxCardinality)]
        self.merges = bool(keys or single)  # Whether an axiom can give `owl:sameAs`.
        in_documents = _in_documents(others, ontology) if self.merges else set()
        self.merges_in_documents = not in_documents.isdisjoint(map(_first_property, keys + single))
        # Whether an axiom can lead from one document, by way of a shared node, to another.
        self.bridged = (
            not bridges.isdisjoint(_terms(x for x in others if not isinstance(x, _Reading)))
            or not in_documents.isdisjoint(map(_first_property, keys))
            or any(OWNED.match(str(term).encode()) for term in terms)
        )
        self.has_entities = self.bridged or not terms.isdisjoint(_OF_ENTITIES)
        self.has_places = self.bridged or not terms.isdisjoint(_OF_PLACES)
        # An axiom of the user's that builds on coSuper needs every pair as a premise.
        self.has_siblings = {x for x in self.axioms if OK.coSuper in _terms([x])} != _CO_SUPER

    def usable(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """The triples that have one of `predicates`."""
        predicates = {each.encode() for each in self.predicates}
        return (line for line in lines if line.split(b" ", 2)[1] in predicates)


def _with_effect(axioms: tuple[Axiom, ...]) -> tuple[Axiom, ...]:
    """A union that is only a domain gives nothing that has a name, and every role may have one."""
    used = _terms(axiom for axiom in axioms if not isinstance(axiom, Domain | Union))
    used.update(member for x in axioms if isinstance(x, Union) for member in x.members)
    return tuple(
        axiom
        for axiom in axioms
        if not (isinstance(axiom, Domain | Union) and isinstance(axiom.cls, BlankNode))
        or axiom.cls in used
    )


def _in_documents(axioms: list[Axiom], ontology: Ontology) -> set[object]:
    """The axioms' properties that a document may have, stated or inferred."""
    own = {*ontology.relations.values(), *(role.iri for role in ontology.roles)}
    named = (term for term in _terms(axioms) if isinstance(term, NamedNode))
    found: set[object] = {x for x in named if x.value in own or x.value.startswith(_OF_DOCUMENTS)}
    found.update(axiom.property for axiom in axioms if isinstance(axiom, HasValue))
    families = (_terms([axiom]) for axiom in axioms if isinstance(axiom, _Joining))
    joined = components((one, other) for family in families for one in family for other in family)
    return found.union(*(group for group in joined if group & found))


def _first_property(axiom: Key | InverseFunctional | Functional | MaxCardinality) -> Node:
    """A key needs all of its properties, so any one says where it may apply."""
    return axiom.properties[0] if isinstance(axiom, Key) else axiom.property


def _terms(axioms: Iterable[Axiom]) -> set[object]:
    values = (value for axiom in axioms for value in vars(axiom).values())
    return {term for value in values for term in (value if isinstance(value, tuple) else [value])}
