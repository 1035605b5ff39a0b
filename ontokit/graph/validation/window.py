"""The whole graph as pySHACL sees it while it validates one part.

Every lookup gets its full answer: from the part, from the shared triples, or from the SPARQL
index. The window notes which, and so knows what a result depends on whatever the shape.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import pyoxigraph
import rdflib
from rdflib.term import Node

from ontokit.graph.mentions import BRIDGES
from ontokit.graph.validation.lines import by_object, split, term
from ontokit.graph.validation.parts import Part, Partition
from ontokit.ontology.vocabulary import OWL, XSD

Pattern = tuple[Node | None, Node | None, Node | None]

# Only by these can a document's triple point at a node outside the document.
_OUTWARD = {rdflib.URIRef(p.value) for p in (*BRIDGES, OWL.annotatedProperty, OWL.annotatedTarget)}


class Window(rdflib.Graph):
    """A read-only rdflib graph."""

    def __init__(
        self,
        partition: Partition,
        part: Part,
        index: Callable[[], pyoxigraph.Store],
        queries: Callable[[str], Any],
    ) -> None:
        super().__init__(bind_namespaces="none")
        for prefix, iri in partition.view.prefixes.items():
            self.bind(prefix, iri)
        self._partition, self._part, self._index, self._queries = partition, part, index, queries
        self._table = part.load()
        self._lines = list(chain.from_iterable(self._table.values()))
        # Filled on demand: a shape that runs again after every change reads little of each part.
        self._known: dict[Node, dict[Node, dict[Node, None]]] = {}
        self.subjects_read: set[bytes] = set()
        self.objects_read: set[bytes] = set()
        self.used_index = False

    def own(self, predicate: Node) -> list[tuple[Node, list[bytes]]]:
        """The values that the part's triples give `predicate`, each with its subjects as text."""
        wanted, found = _text(predicate), defaultdict(list)
        for line in [line for line in self._lines if wanted in line]:
            subject, link, value = split(line)
            if link == wanted:
                found[value].append(subject)
        return [(node(value), subjects) for value, subjects in found.items()]

    def objects(self, subject: Any = None, predicate: Any = None, unique: bool = False) -> Any:
        # Nearly all of pySHACL's lookups are these.
        if predicate is not None and (properties := self._known.get(subject)) is not None:
            return iter(properties.get(predicate, ()))
        return super().objects(subject, predicate, unique)

    def triples(self, pattern: Any) -> Any:
        subject, predicate, value = pattern
        if isinstance(predicate, rdflib.paths.Path):
            return ((s, predicate, o) for s, o in predicate.eval(self, subject, value))
        if subject is not None and (properties := self._about(subject)) is not None:
            return (
                (subject, p, o)
                for p in (properties if predicate is None else [predicate])
                for o in properties.get(p, ())
                if value is None or o == value
            )
        if subject is None and (lines := self._pointing_at(predicate, value)) is not None:
            found = dict.fromkeys(tuple(map(node, split(line))) for line in lines)
            return (triple for triple in found if predicate is None or triple[1] == predicate)
        return self._from_index((subject, predicate, value))

    def query(self, query_object: Any, *arguments: Any, **options: Any) -> Any:
        return super().query(self._queries(query_object), *arguments, **options)

    def _about(self, subject: Node) -> Mapping[Node, Iterable[Node]] | None:
        """A subject's properties, unless it may belong to a document in another part."""
        if isinstance(subject, rdflib.Literal):
            return {}
        if subject not in self._known:
            text, shared = _text(subject), self._partition.shared
            if (lines := self._table.get(text)) is None:
                if self._is_elsewhere(text) or (text.startswith(b"_") and text not in shared):
                    return None
                self.subjects_read.add(text)
                lines = shared.get(text, [])
            self._known[subject] = _properties(lines)
        return self._known[subject]

    def _pointing_at(self, predicate: Node | None, value: Node | None) -> list[bytes] | None:
        """The lines that end in `value`, unless a document in another part may have some."""
        if value is None or isinstance(value, rdflib.Literal) or self._is_elsewhere(_text(value)):
            return None
        text = _text(value)
        owned = self._partition.document_of(text) is not None
        if not owned and (predicate is None or predicate in _OUTWARD):
            return None
        self.objects_read.add(text)
        own = self._inverse.get(text, []) if owned else []
        return own + self._partition.shared_inverse.get(text, [])

    @cached_property
    def _inverse(self) -> dict[bytes, list[bytes]]:
        return by_object(self._lines)

    def _is_elsewhere(self, text: bytes) -> bool:
        document = self._partition.document_of(text)
        return document is not None and document not in self._part.documents

    def _from_index(self, pattern: Pattern) -> Iterator[tuple[Node, ...]]:
        self.used_index = True
        if isinstance(pattern[0], rdflib.Literal) or not isinstance(
            pattern[1], rdflib.URIRef | None
        ):
            return
        terms: list[Any] = [None if each is None else to_oxigraph(each) for each in pattern]
        restored: set[tuple[Node, Node]] = set()
        for quad in self._index().quads_for_pattern(*terms):
            subject, predicate, value = (node(str(each).encode()) for each in quad.triple)
            lines = self._partition.shared.get(_text(subject), ()) if _is_typed(value) else ()
            # The index rewrites numbers and their datatypes. The user's own are shown as written.
            if not (written := list(filter(_is_typed, _properties(lines).get(predicate, ())))):
                yield subject, predicate, value
                continue
            if (subject, predicate) not in restored:
                restored.add((subject, predicate))
                yield from ((subject, predicate, o) for o in written if pattern[2] in (None, o))
            if _python(value) not in map(_python, written):
                yield subject, predicate, value


def _is_typed(value: Node) -> bool:
    return isinstance(value, rdflib.Literal) and value.datatype is not None


def _python(value: Node) -> object:
    return value.toPython() if isinstance(value, rdflib.Literal) else value


def _properties(lines: Iterable[bytes]) -> dict[Node, dict[Node, None]]:
    properties: dict[Node, dict[Node, None]] = {}
    for line in lines:
        _, predicate, value = split(line)
        # A document's text is too long to keep in the cache of terms.
        converted = node(value) if len(value) < 200 else node.__wrapped__(value)
        properties.setdefault(node(predicate), {})[converted] = None
    return properties


@lru_cache(maxsize=1 << 16)
def node(text: bytes) -> Node:
    """The rdflib term that N-Triples spells as `text`."""
    if text.startswith(b"<") and not text.startswith(b"<<"):
        return rdflib.URIRef(text[1:-1].decode())
    if not isinstance(found := term(text), pyoxigraph.Literal):
        return rdflib.BNode(str(found).removeprefix("_:"))
    if found.language or found.datatype == XSD.string:
        return rdflib.Literal(found.value, lang=found.language)
    return rdflib.Literal(found.value, datatype=found.datatype.value, normalize=False)


def to_oxigraph(value: Node) -> pyoxigraph.NamedNode | pyoxigraph.BlankNode | pyoxigraph.Literal:
    """The inverse of `node`."""
    if isinstance(value, rdflib.Literal):
        datatype = pyoxigraph.NamedNode(value.datatype) if value.datatype else None
        return pyoxigraph.Literal(str(value), datatype=datatype, language=value.language)
    kind = pyoxigraph.BlankNode if isinstance(value, rdflib.BNode) else pyoxigraph.NamedNode
    return kind(str(value))


def _text(value: Node) -> bytes:
    return (f"_:{value}" if isinstance(value, rdflib.BNode) else f"<{value}>").encode()
