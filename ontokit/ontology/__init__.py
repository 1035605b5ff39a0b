"""OWL and RDF files, read as triples, event types and axiom objects."""

from ontokit.ontology.event_types import EventType, type_key
from ontokit.ontology.imports import read_with_imports
from ontokit.ontology.ontology import Ontology
from ontokit.ontology.reader import read_rdf

__all__ = ["EventType", "Ontology", "read_rdf", "read_with_imports", "type_key"]
