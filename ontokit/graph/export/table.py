"""Events as flat rows, and those rows as CSV."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from ontokit.corpus import Document, Event
from ontokit.graph.general_roles import with_general_roles
from ontokit.graph.rdf.fields import COLUMNS
from ontokit.graph.sparql.results import write_csv
from ontokit.graph.store.snapshot import Batch, Entry
from ontokit.graph.view import View

# Any other column comes after these, so that none ever moves.
_FIRST = "document date title url event type trigger start end realis confidence sentence model"
_NAMES = list(dict.fromkeys([*_FIRST.split(), *(name for name in COLUMNS if name != "id")]))


def table_documents(view: View, entries: Iterable[Entry]) -> Iterator[tuple[Document, Batch]]:
    """Some of a view's documents, with the role names that the columns go by."""
    for document, batch in view.documents(entries):
        yield with_general_roles(document, view.ontology), batch


def cells(document: Document, event: Event) -> dict[str, Any]:
    """The event's own columns, but for its id, which only tells it from others in its record."""
    return {name: each.cell(document, event) for name, each in COLUMNS.items() if name != "id"}


def source_cells(document: Document, batch: Batch) -> dict[str, Any]:
    """The columns that a document's events share."""
    heading = {"date": document.date, "title": document.title, "url": document.url}
    return {"document": document.id, **heading, "model": batch.model}


def write_table(view: View, stream: BinaryIO) -> None:
    """One row for each event."""
    rows = (
        source_cells(document, batch) | cells(document, event) | {"event": event.id}
        for document, batch in table_documents(view, view.entries.values())
        for event in document.events
    )
    write_csv(stream, _NAMES, ([row[name] for name in _NAMES] for row in rows))
