"""A view as a property graph of types and mentions, for networkx and GraphML."""

from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple
from xml.sax.saxutils import escape

from ontokit.corpus import Document, mentions_of
from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.correlations import Correlations
from ontokit.graph.export.events import table_documents
from ontokit.graph.export.links import links
from ontokit.graph.rdf.fields import COLUMNS
from ontokit.graph.rdf.iris import mention_iri
from ontokit.graph.store.snapshot import Batch
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import OK, RDFS, XSD, local_name
from ontokit.xml_text import mended

_COLUMNS = {"label" if k == "trigger" else k: column for k, column in COLUMNS.items() if k != "id"}
_KINDS = {XSD.integer: "long", XSD.double: "double"}
# A node's first attributes, in the order of writing. An event's other fields follow.
_FIRST = ("kind", "label", "type", "realis", "document", "date", "sentence")
_KEYS = {
    "node": dict.fromkeys(_FIRST, "string")
    | {name: _KINDS.get(column.datatype, "string") for name, column in _COLUMNS.items()},
    "edge": {"relation": "string", "confidence": "double", "inferred": "boolean"}
    | {"support": "long", "truth": "double", "conflict": "boolean"},
}


class Element(NamedTuple):
    """A node (one IRI) or an edge (two), with its attributes."""

    ends: tuple[str, ...]
    attributes: dict[str, Any]


def elements(view: View, inference: Inference | None) -> Iterator[Element]:
    """Every node once, and every edge after its two nodes."""
    seen: set[str] = set()
    for element in _elements(view, inference):
        if len(element.ends) == 2:
            # The user's own statements can link things that no document mentions.
            unseen = (end for end in dict.fromkeys(element.ends) if end not in seen)
            yield from (Element((end,), {"kind": "other", "label": end}) for end in unseen)
        seen.update(element.ends)
        yield Element(element.ends, {k: v for k, v in element.attributes.items() if v is not None})


def to_networkx(view: View, inference: Inference | None) -> Any:
    """The nodes and edges of a GraphML export. An edge's key is its relation."""
    import networkx

    graph = networkx.MultiDiGraph()
    for ends, attributes in elements(view, inference):
        if len(ends) == 1:
            graph.add_node(*ends, **attributes)
        else:
            graph.add_edge(*ends, attributes["relation"], **attributes)
    return graph


def write_graphml(view: View, inference: Inference | None, stream: BinaryIO) -> None:
    """Write GraphML as a stream; networkx would hold it all in memory, and lose CRs."""
    head = '<?xml version="1.0" encoding="UTF-8"?>\n'
    head += '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for tag, keys in _KEYS.items():
        for name, kind in keys.items():
            head += f'<key id="{tag}_{name}" for="{tag}" attr.name="{name}" attr.type="{kind}"/>\n'
    stream.write(f'{head}<graph edgedefault="directed">\n'.encode())
    for element in elements(view, inference):
        first, *second = map(_xml, element.ends)
        tag = "edge" if second else "node"
        ends = f'source="{first}" target="{second[0]}"' if second else f'id="{first}"'
        data = (f'<data key="{tag}_{k}">{_xml(v)}</data>' for k, v in element.attributes.items())
        stream.write(f"<{tag} {ends}>{''.join(data)}</{tag}>\n".encode())
    stream.write(b"</graph>\n</graphml>\n")


def _xml(value: object) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    return mended(escape(value))


def _elements(view: View, inference: Inference | None) -> Iterator[Element]:
    types = {each.iri: each for each in view.ontology.classes}
    for iri, each in types.items():
        yield Element((iri,), {"kind": "type", "label": each.name})
    relations = view.ontology.relations
    for chunk in view.chunks():
        for document, batch in table_documents(view, chunk):
            yield from _of_document(document, batch)
        if inference:
            yield from _edges(inference.of_chunk(chunk), relations, inferred=True)
    shared = b"".join(view.shared)
    yield from _edges(shared, {**relations, "instanceOf": OK.instanceOf.value}, inferred=False)
    tree = _edges(shared, {"subClassOf": RDFS.subClassOf.value}, inferred=False)
    yield from (edge for edge in tree if types.keys() >= set(edge.ends))
    if inference:
        yield from _edges(inference.of_shared(), relations, inferred=True)
    for found in Correlations(view).kept if view.correlated else ():
        learned = {"relation": f"learned:{local_name(found.relation)}", "inferred": True}
        learned |= {"support": found.support, "truth": found.truth}
        yield Element((found.head, found.tail), learned | {"conflict": bool(found.conflict)})


def _edges(block: bytes, names: dict[str, str], *, inferred: bool) -> Iterator[Element]:
    for head, name, tail in links(block, names):
        yield Element((head, tail), {"relation": name, "inferred": inferred})


def _edge(head: str, name: str, tail: str, confidence: float | None) -> Element:
    return Element((head, tail), {"relation": name, "confidence": confidence, "inferred": False})


def _of_document(document: Document, batch: Batch) -> Iterator[Element]:
    iris = {event.id: mention_iri(document.id, event) for event in document.events}
    common = dict.fromkeys(_FIRST) | {
        "kind": "mention",
        "document": document.id,
        "date": document.date,
    }
    for mention in mentions_of(document.events).values():
        iri = iris[mention.events[0].id]
        own = {name: column.cell(document, mention.merged) for name, column in _COLUMNS.items()}
        yield Element((iri,), common | own)
        for name, confidence in mention.types.items():
            yield _edge(iri, "instanceOf", batch.types[name], confidence)
    for link in document.relations:
        if link.type in batch.relations:
            yield _edge(iris[link.head], link.type, iris[link.tail], link.confidence)
