"""The links between mentions as flat rows, each with the main columns of its two ends."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ontokit.corpus import Document, mentions_of
from ontokit.corpus.mentions import highest
from ontokit.graph.derived.closure import Inference
from ontokit.graph.export.events import SourceCells, table_documents
from ontokit.graph.export.table import Row, Table
from ontokit.graph.rdf.fields import COLUMNS
from ontokit.graph.rdf.iris import mention_iri, subject_owner
from ontokit.graph.store.snapshot import Batch
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import XSD
from ontokit.reasoning.lifting.type_links import Link

_LINK = re.compile(rb"^<([^>]*)> <([^>]*)> <([^>]*)> \.$", re.MULTILINE)

_ENDS = ("head", "tail")
_OF_AN_END = "type trigger realis agent patient count time earliest latest place country cluster"
_END_COLUMNS = [COLUMNS[name] for name in _OF_AN_END.split()]
_COLUMNS = {
    **dict.fromkeys(("head", "relation", "tail"), XSD.string),
    "confidence": XSD.double,
    "inferred": XSD.boolean,
    **{f"{end}_{each.name}": each.datatype for end in _ENDS for each in _END_COLUMNS},
    **dict.fromkeys(("document", "date", "title", "url", "model"), XSD.string),
}
_END_NAMES = [f"{end}_{each.name}" for end in _ENDS for each in _END_COLUMNS]

# The name and the tail of each link that a node is the head of.
ByHead = Mapping[str, list[tuple[str, str]]]


def links(block: bytes, names: dict[str, str]) -> Iterator[Link]:
    """The head, name and tail of each triple whose property has a name, but for self-links."""
    by_iri = {iri.encode(): name for name, iri in names.items()}
    for head, relation, tail in _LINK.findall(block):
        if relation in by_iri and head != tail:
            yield Link(head.decode(), by_iri[relation], tail.decode())


def links_by_head(view: View, block: bytes) -> ByHead:
    """Those of some triples that have one of the ontology's relations."""
    found = defaultdict(list)
    for head, name, tail in links(block, view.ontology.relations):
        found[head].append((name, tail))
    return found


def link_table(view: View, inference: Inference | None) -> Table:
    """One row for each link. That of a link between two documents has its head's document."""
    sources = SourceCells(view, _COLUMNS)
    return Table(_COLUMNS | sources.own_columns, _rows(view, inference, sources))


def _rows(view: View, inference: Inference | None, sources: SourceCells) -> Iterator[Row]:
    loaded = links_by_head(view, b"".join(view.statements))
    shared = links_by_head(view, inference.of_shared() if inference else b"")
    far_ends = _ends_of_tails(view, loaded, shared)
    for chunk in view.chunks():
        own = links_by_head(view, inference.of_chunk(chunk) if inference else b"")
        for document, batch in table_documents(view, chunk):
            ends, source = _ends(document), sources.of(document, batch)
            stated = dict.fromkeys(_from(ends, loaded)) | _stated(document, batch)
            inferred = sorted({*_from(ends, own), *_from(ends, shared)} - stated.keys())
            for link in (*stated, *inferred):
                if tail := ends.get(link.tail) or far_ends.get(link.tail):
                    yield {
                        **link._asdict(),
                        "confidence": stated.get(link),
                        "inferred": link not in stated,
                        **dict(zip(_END_NAMES, ends[link.head] + tail, strict=True)),
                        **source,
                    }


def _stated(document: Document, batch: Batch) -> dict[Link, float | None]:
    iris = {event.id: mention_iri(document.id, event) for event in document.events}
    return highest(
        (Link(iris[link.head], link.type, iris[link.tail]), link.confidence)
        for link in document.relations
        if link.type in batch.relations
    )


def _from(heads: Mapping[str, object], found: ByHead) -> Iterator[Link]:
    return (Link(head, *rest) for head in heads for rest in found.get(head, ()))


def _ends(document: Document) -> dict[str, list[Any]]:
    """The cells of each mention, by its IRI."""
    return {
        mention_iri(document.id, merged): [each.cell(document, merged) for each in _END_COLUMNS]
        for _, merged in mentions_of(document.events).values()
    }


def _ends_of_tails(view: View, *found: ByHead) -> dict[str, list[Any]]:
    """The user's own statements can lead to a mention of another document."""
    tails = {tail for by_head in found for rest in by_head.values() for _, tail in rest}
    ids = filter(None, (subject_owner(f"<{tail}>".encode()) for tail in tails))
    documents = table_documents(view, view.entries_of(ids))
    return {iri: end for each, _ in documents for iri, end in _ends(each).items() if iri in tails}
