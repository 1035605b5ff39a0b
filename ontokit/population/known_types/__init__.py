"""Which of an ontology's classes the model knows already: by IRI, by a mapping or by name."""

from ontokit.population.known_types.serving import approximate, served

__all__ = ["approximate", "served"]
