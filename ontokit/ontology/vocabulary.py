"""The namespaces that ontokit speaks. `RDF.type` and `OK["before"]` are pyoxigraph terms."""

import re

from pyoxigraph import BlankNode, NamedNode

Node = NamedNode | BlankNode


class Namespace:
    """Makes the terms that share an IRI prefix."""

    def __init__(self, iri: str) -> None:
        self.iri = iri

    def __getitem__(self, name: str) -> NamedNode:
        return NamedNode(self.iri + name)

    def __getattr__(self, name: str) -> NamedNode:
        if name.startswith("__"):
            raise AttributeError(name)
        # Kept as a plain attribute, so that a loop pays for the term once.
        term = self.__dict__[name] = self[name]
        return term


BUILT_IN = "urn:ontokit:"
XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"

OK = Namespace("urn:ontokit:core#")
RDF = Namespace("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = Namespace("http://www.w3.org/2000/01/rdf-schema#")
OWL = Namespace("http://www.w3.org/2002/07/owl#")
XSD = Namespace("http://www.w3.org/2001/XMLSchema#")
SKOS = Namespace("http://www.w3.org/2004/02/skos/core#")
DCTERMS = Namespace("http://purl.org/dc/terms/")
PROV = Namespace("http://www.w3.org/ns/prov#")
SEM = Namespace("http://semanticweb.cs.vu.nl/2009/11/sem/")
NIF = Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
GEO = Namespace("http://www.w3.org/2003/01/geo/wgs84_pos#")
SH = Namespace("http://www.w3.org/ns/shacl#")

# The namespaces whose terms an OWL 2 ontology may use, but not declare as its own.
RESERVED = (OWL.iri, RDF.iri, RDFS.iri, XSD.iri)

PREFIXES = {
    "ok": OK.iri,
    "rdf": RDF.iri,
    "rdfs": RDFS.iri,
    "owl": OWL.iri,
    "xsd": XSD.iri,
    "skos": SKOS.iri,
    "dcterms": DCTERMS.iri,
    "prov": PROV.iri,
    "sem": SEM.iri,
    "nif": NIF.iri,
    "sh": SH.iri,
}


def local_name(iri: str) -> str:
    """What follows the namespace: `Marry` in `urn:ontokit:ontoevent#Marry`."""
    return re.split("[#/]" if "#" in iri or "/" in iri else ":", iri.rstrip("#/"))[-1]


def namespace_of(iri: str) -> str:
    """What precedes the local name."""
    return iri[: iri.rindex(local_name(iri))]
