"""OWL and RDF files, read as triples, event types and axiom objects."""

from ontokit.ontology.event_types import EventType, type_key
from ontokit.ontology.files.imports import read_with_imports
from ontokit.ontology.files.reader import read_rdf
from ontokit.ontology.ontology import Ontology
from ontokit.ontology.roles import Role

__all__ = ["EventType", "Ontology", "Role", "read_rdf", "read_with_imports", "type_key"]
