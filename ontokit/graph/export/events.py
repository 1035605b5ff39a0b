"""Events as flat rows."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from ontokit.corpus import Document, Event
from ontokit.graph.export.own_cells import OwnCells
from ontokit.graph.export.table import Row, Table
from ontokit.graph.general_roles import with_general_roles
from ontokit.graph.rdf.fields import COLUMNS
from ontokit.graph.rdf.iris import mention_iri
from ontokit.graph.store.snapshot import Batch, Entry
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import XSD

# Any other column comes after these, so that none ever moves.
_FIRST = "document date title url event type trigger start end realis confidence sentence model"
EVENT_COLUMNS = dict.fromkeys([*_FIRST.split(), "mention"], XSD.string) | {
    name: column.datatype for name, column in COLUMNS.items() if name != "id"
}


class SourceCells:
    """What the rows of one document share: its heading, its model and its own columns."""

    def __init__(self, view: View, taken: Collection[str]) -> None:
        self._own = OwnCells(view, taken)
        self.own_columns = self._own.columns

    def of(self, document: Document, batch: Batch) -> dict[str, Any]:
        heading = {"date": document.date, "title": document.title, "url": document.url}
        own = self._own.of(document.metadata)
        return {"document": document.id, **heading, "model": batch.model, **own}


def table_documents(view: View, entries: Iterable[Entry]) -> Iterator[tuple[Document, Batch]]:
    """Some of a view's documents, with the role names that the columns go by."""
    for document, batch in view.documents(entries):
        yield with_general_roles(document, view.ontology), batch


def cells(document: Document, event: Event) -> dict[str, Any]:
    """The event's own columns, but for its id, which only tells it from others in its record."""
    own = {name: each.cell(document, event) for name, each in COLUMNS.items() if name != "id"}
    return {"mention": mention_iri(document.id, event), **own}


def event_table(view: View) -> Table:
    """One row for each event."""
    sources = SourceCells(view, EVENT_COLUMNS)

    def rows() -> Iterator[Row]:
        for document, batch in table_documents(view, view.entries.values()):
            shared = sources.of(document, batch)
            for event in document.events:
                yield shared | cells(document, event) | {"event": event.id}

    return Table(EVENT_COLUMNS | sources.own_columns, rows())
