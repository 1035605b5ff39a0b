"""How far a graph's axioms reach, which decides what has to be closed together."""

from collections.abc import Iterable, Iterator

from pyoxigraph import BlankNode

from ontokit.graph.rdf.lines import A
from ontokit.graph.rdf.triples import BRIDGES
from ontokit.ontology.axioms import Axiom, Domain, Range, Symmetric, Transitive
from ontokit.ontology.vocabulary import GEO, OK, RDFS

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


class Scope:
    """The `axioms` that can give a statement about something with a name, and what they use."""

    def __init__(self, stated: tuple[Axiom, ...]) -> None:
        # A union that is only a domain gives nothing that has a name, and every role may have one.
        beyond_domains = _terms(axiom for axiom in stated if not isinstance(axiom, Domain))
        self.axioms = tuple(
            axiom
            for axiom in stated
            if not (isinstance(axiom, Domain) and isinstance(axiom.cls, BlankNode))
            or axiom.cls in beyond_domains
        )
        self.anonymous = {str(x).encode() for x in _terms(stated) if isinstance(x, BlankNode)}
        others = [axiom for axiom in self.axioms if axiom not in _HARMLESS]
        terms = _terms(others)
        # The predicates of the triples that an axiom can use or produce, as in N-Triples.
        self.predicates = {A, str(OK.within), *map(str, terms)}
        # Whether an axiom can lead from one document, by way of a shared node, to another.
        self.bridged = not BRIDGES.isdisjoint(
            _terms(x for x in others if not isinstance(x, Domain))
        )
        self.has_entities = self.bridged or not terms.isdisjoint(_OF_ENTITIES)
        self.has_places = self.bridged or not terms.isdisjoint(_OF_PLACES)
        # An axiom of the user's that builds on coSuper needs every pair as a premise.
        self.has_siblings = {x for x in self.axioms if OK.coSuper in _terms([x])} != _CO_SUPER

    def usable(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """The triples that have one of `predicates`."""
        predicates = {each.encode() for each in self.predicates}
        return (line for line in lines if line.split(b" ", 2)[1] in predicates)


def _terms(axioms: Iterable[Axiom]) -> set[object]:
    values = (value for axiom in axioms for value in vars(axiom).values())
    return {term for value in values for term in (value if isinstance(value, tuple) else [value])}
