"""The table of an event's fields, which drives RDF, CSV, GraphML and the workbench's JSON.

Each field of `Event` needs a row, except `extra`: the user's own fields stay in records.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pyoxigraph import NamedNode

from ontokit.corpus import Document, Event
from ontokit.ontology.vocabulary import NIF, OK, XSD


@dataclass(frozen=True)
class EventField:
    """How one attribute of `Event` is shown. A value of None is unknown, and is left out."""

    name: str
    datatype: NamedNode = XSD.string
    # The property for its value as a literal. `triples.py` writes the fields that are nodes.
    predicate: NamedNode | None = None
    # Whether it differs by definition between the events of a mention.
    per_event: bool = False
    # Makes it one cell of a table, if it is not a plain number or text.
    flatten: Callable[[Document, Event], Any] | None = None

    def cell(self, document: Document, event: Event) -> Any:
        """The value for CSV and GraphML."""
        return self.flatten(document, event) if self.flatten else getattr(event, self.name)


EVENT_FIELDS = (
    EventField("id", per_event=True),
    EventField("type", per_event=True),
    EventField("trigger", XSD.string, OK.triggerIs),
    EventField("start", XSD.integer, NIF.beginIndex),
    EventField("end", XSD.integer, NIF.endIndex),
    EventField("confidence", XSD.double, OK.confidence),
    EventField("realis", XSD.string, OK.realis),
    EventField("sentence", flatten=Document.sentence_of),
)
