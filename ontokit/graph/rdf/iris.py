"""The IRIs of a graph's own nodes: stable functions of a document's id and a span."""

import re
from collections.abc import Container
from functools import lru_cache
from urllib.parse import quote, unquote

from ontokit.corpus import Event
from ontokit.ontology.vocabulary import GEO

DOCUMENT = "urn:ontokit:doc:"
MENTION = "urn:ontokit:mention:"
SENTENCE = "urn:ontokit:sentence:"
ARGUMENT = "urn:ontokit:argument:"
LOCAL = "urn:ontokit:local:"  # An entity that is known only within one document.
ENTITY = "urn:ontokit:entity:"
PLACE = "urn:ontokit:place:"  # A place without a GeoNames id.
GEONAMES = "https://sws.geonames.org/"
MODEL = "urn:ontokit:model:"
CORRELATION = "urn:ontokit:correlation:"
OCCURRENCE = "urn:ontokit:occurrence:"
COLUMN = "urn:ontokit:column:"  # A property for one of the documents' own columns.

NODE_PREFIXES = {
    "doc": DOCUMENT,
    "mention": MENTION,
    "sentence": SENTENCE,
    "model": MODEL,
    "correlation": CORRELATION,
}
# Users' files often declare these names for something else, and their meaning then comes first.
YIELDING_PREFIXES = {
    "argument": ARGUMENT,
    "local": LOCAL,
    "entity": ENTITY,
    "place": PLACE,
    "occurrence": OCCURRENCE,
    "column": COLUMN,
    "geo": GEO.iri,
}

# A document, or one of its mentions, sentences, arguments or local entities, in N-Triples.
OWNED = re.compile(rf"<(?:{DOCUMENT}|{MENTION}|{SENTENCE}|{ARGUMENT}|{LOCAL})[\w.~%-]*>".encode())
# The start of an entity or a place that documents share, in N-Triples.
REFERENTS = tuple(f"<{namespace}".encode() for namespace in (ENTITY, PLACE, GEONAMES))


@lru_cache(maxsize=16)
def escaped(name: str) -> str:
    """Any text as the end of an IRI. Different texts stay different."""
    return quote(name, safe="", errors="surrogatepass")


def span_iri(namespace: str, escaped_id: str, start: int, end: int) -> str:
    """The IRI of a mention, a sentence or an argument."""
    return f"{namespace}{escaped_id}_{start}-{end}"


def mention_iri(document_id: str, event: Event) -> str:
    """The IRI that `event` shares with any other event on its span."""
    return span_iri(MENTION, escaped(document_id), event.start, event.end)


def mention_span(iri: str) -> tuple[str, int, int] | None:
    """The document's id and the offsets in a mention's IRI, which may be written `mention:...`."""
    found = re.fullmatch(rf"<?(?:{MENTION}|mention:)(.+)_([0-9]{{1,18}})-([0-9]{{1,18}})>?", iri)
    return (unquote(found[1]), int(found[2]), int(found[3])) if found else None


def document_id(name: str, known: Container[str]) -> str:
    """`name` if it is a known id, or else the known one in it, as `doc:...` or a full IRI."""
    found = name not in known and re.fullmatch(rf"<?(?:{DOCUMENT}|doc:)(.+?)>?", name)
    # Turtle puts a backslash before some characters of a prefixed name.
    return inner if found and (inner := unquote(found[1].replace("\\", ""))) in known else name


def owner(node: bytes) -> str:
    """The id of the document that a match of `OWNED` belongs to."""
    namespace, name = node[1:-1].decode().rsplit(":", 1)
    return unquote(name if f"{namespace}:" == DOCUMENT else name.rpartition("_")[0])


def subject_owner(line: bytes) -> str | None:
    """The id of the document that the subject of a triple belongs to, if any."""
    found = OWNED.match(line)
    return owner(found[0]) if found else None
