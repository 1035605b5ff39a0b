"""Faults in a user's input. The command line prints them without a traceback."""


class OntokitError(Exception):
    """Something the user can put right; the message says what and where."""


class CorpusError(OntokitError):
    """A corpus file or one of its records cannot be read."""


class OntologyError(OntokitError):
    """An ontology or RDF file cannot be found, parsed or used."""


class ModelError(OntokitError):
    """A model cannot be found, loaded or trained."""


class GraphError(OntokitError):
    """A graph folder cannot be opened, changed or exported as asked."""


class StaleError(GraphError):
    """A decision is refused, because what the reviewer saw has changed since."""


class QueryError(OntokitError):
    """A query is ill-formed or refused."""


class ReasoningError(OntokitError):
    """A closure is refused, or a statement has no proof."""


class NoProof(ReasoningError):
    """The search ran to its end, so the rules do not give the statement."""
