"""The triples that the ontology embedding learns from (OntoED's ontology completion)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pyoxigraph import NamedNode, Triple

from ontokit.corpus import Document
from ontokit.ontology import Ontology, type_key
from ontokit.ontology.axioms import Axiom, Transitive
from ontokit.ontology.vocabulary import OK, RDF, RDFS
from ontokit.reasoning import Closure
from ontokit.reasoning.entailment import Entailment
from ontokit.reasoning.lifting.counts import Correlation, Mentions, Tally
from ontokit.reasoning.lifting.type_links import Link, TreeLinks, links_among, type_relations


@dataclass(frozen=True)
class TypeGraph:
    """Event types and their links. The nodes are the prototypes' names, then supertypes' IRIs."""

    nodes: tuple[str, ...]
    relations: tuple[str, ...]
    links: frozenset[Link]
    axioms: tuple[Axiom, ...]
    lifted: tuple[Correlation, ...]
    labelled: frozenset[str]
    below: dict[str, set[str]]  # The prototypes under each supertype.

    @classmethod
    def build(
        cls,
        ontologies: Sequence[Ontology],
        types: Sequence[str],
        documents: Sequence[Document],
        inference: bool,
        predicted: Sequence[Document] = (),
    ) -> "TypeGraph":
        """Join the class trees, the asserted and lifted links, and with `inference` the rest.

        Links are lifted from `documents` and from `predicted`, but only the former give labels.
        """
        rows = {type_key(name): name for name in types}
        node = {
            found.iri: rows[key]
            for ontology in ontologies
            for found in ontology.types
            if (key := type_key(found.name)) in rows
        }
        below: dict[str, set[str]] = {}
        for iri, name in sorted(pair for each in ontologies for pair in _below(each, node)):
            below.setdefault(iri, set()).add(name)
        node |= {iri: iri for iri in below}
        relations = sorted({iri for ontology in ontologies for iri in type_relations(ontology)})

        def among_nodes(triples: Iterable[Triple]) -> set[Link]:
            links = links_among(triples, relations)
            return {Link(node[h], r, node[t]) for h, r, t in links if h in node and t in node}

        tree = among_nodes(link for ontology in ontologies for link in _tree(ontology))
        asserted = among_nodes(triple for ontology in ontologies for triple in ontology.triples)
        axioms = dict.fromkeys(axiom for ontology in ontologies for axiom in ontology.axioms)
        entailment = Entailment(axioms, relations)
        # Siblings of siblings are not siblings once a type has two parents, or two ontologies.
        for relation in entailment.equivalences:
            if not _is_transitive(tree, relation):
                axioms.pop(Transitive(NamedNode(relation)), None)

        def rows_of(some: Iterable[Document]) -> dict[str, str]:
            names = {event.type for document in some for event in document.events if event.type}
            return {name: rows[key] for name in names if (key := type_key(name)) in rows}

        labelled = rows_of(documents)
        known = labelled | rows_of(predicted)
        iris = {name: iri for ontology in ontologies for name, iri in ontology.relations.items()}
        tally = Tally(entailment)
        for document in (*documents, *predicted):
            tally.add(Mentions().read(document, known, iris))
        # These links become premises, and a cycle would put each of its types before itself.
        lifted = [found for found in tally.lift(asserted) if not found.conflict]

        links = tree | asserted | {found.link for found in lifted}
        if inference:
            links |= _entailed(links, tuple(axioms), relations)
        return cls(
            nodes=(*types, *below),
            relations=tuple(relations),
            links=frozenset(link for link in links if link.head != link.tail),
            axioms=tuple(axioms),
            lifted=tuple(lifted),
            labelled=frozenset(labelled.values()),
            below=below,
        )


def _below(ontology: Ontology, node: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each class that has no prototype, paired with each prototype under it."""
    supertypes = {found.name: found.iri for found in ontology.classes if found.iri not in node}
    for found in ontology.types:
        if found.iri in node:
            for name in ontology.ancestors(found.name) & supertypes.keys():
                yield supertypes[name], node[found.iri]


def _tree(ontology: Ontology) -> TreeLinks:
    puns = [Triple(NamedNode(found.iri), RDF.type, OK.EventType) for found in ontology.classes]
    return TreeLinks(puns + [t for t in ontology.triples if t.predicate == RDFS.subClassOf])


def _is_transitive(links: set[Link], relation: str) -> bool:
    groups: dict[str, set[str]] = {}
    for link in (link for link in links if link.relation == relation):
        groups.setdefault(link.head, {link.head}).add(link.tail)
    return all(groups.get(other, set()) <= group for group in groups.values() for other in group)


def _entailed(links: set[Link], axioms: tuple[Axiom, ...], relations: list[str]) -> set[Link]:
    names = sorted({name for link in links for name in (link.head, link.tail)})
    term = {name: NamedNode(f"urn:ontokit:node:{number}") for number, name in enumerate(names)}
    name = {iri.value: name for name, iri in term.items()}
    closure = Closure((Triple(term[h], NamedNode(r), term[t]) for h, r, t in links), axioms)
    return {Link(name[h], r, name[t]) for h, r, t in links_among(closure, relations)}
