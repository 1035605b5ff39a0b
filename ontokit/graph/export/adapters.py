"""A view as the objects of other Python libraries, each imported only when it is asked for."""

from io import BytesIO
from typing import TYPE_CHECKING, Any

from ontokit.graph.derived.closure import Inference
from ontokit.graph.export import owl
from ontokit.graph.export.graphml import elements
from ontokit.graph.view import View

if TYPE_CHECKING:
    import rdflib


def to_rdflib(view: View, inference: Inference | None) -> "rdflib.Graph":
    """The triples of an RDF export."""
    import rdflib

    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, iri in view.prefixes.items():
        graph.bind(prefix, iri)
    return graph.parse(BytesIO(b"".join(owl.blocks(view, inference))), format="nt")


def to_networkx(view: View, inference: Inference | None) -> Any:
    """The nodes and edges of a GraphML export. An edge's key is its relation."""
    import networkx

    graph = networkx.MultiDiGraph()
    for element in elements(view, inference):
        if len(element.ends) == 1:
            graph.add_node(*element.ends, **element.attributes)
        else:
            graph.add_edge(*element.ends, element.attributes["relation"], **element.attributes)
    return graph


def to_owlready(view: View, inference: Inference | None) -> Any:
    """The ontology of an RDF export, in a world of its own. It has no imports to fetch."""
    import owlready2

    triples = BytesIO(b"".join(owl.blocks(view, inference)))
    ontology = owlready2.World().get_ontology(view.ontology.namespace)
    return ontology.load(fileobj=triples, format="ntriples")
