"""N-Triples as an rdflib graph, the form that pySHACL takes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import pyoxigraph
import rdflib
from rdflib.store import Store
from rdflib.term import Node

from ontokit.graph.view import term
from ontokit.ontology.vocabulary import XSD

Table = dict[Node, list[Node]]


class LineStore(Store):
    """A store that makes terms only of the predicates that are asked for.

    Filling one of rdflib's own stores takes longer than checking the shapes does.
    """

    # pySHACL wraps the store in a dataset, which asks for these. There is only ever one graph.
    context_aware = graph_aware = True

    def __init__(self, lines: Iterable[bytes]) -> None:
        super().__init__()
        self._node = cache(to_rdflib)
        groups = defaultdict(list)
        for line in dict.fromkeys(lines):
            groups[line.split(b" ", 2)[1]].append(line)
        self._lines = {to_rdflib(predicate): group for predicate, group in groups.items()}
        self.objects = cache(self._objects)
        self.subjects = cache(self._subjects)

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        """Take what a SHACL rule derives."""
        subject, predicate, value = triple
        self._lines.setdefault(predicate, [])
        by_subject, by_object = self.objects(predicate), self.subjects(predicate)
        if value not in by_subject.setdefault(subject, []):
            by_subject[subject].append(value)
            by_object.setdefault(value, []).append(subject)

    def triples(self, triple_pattern: Any, context: Any = None) -> Iterator[Any]:
        subject, predicate, value = triple_pattern
        for each in list(self._lines) if predicate is None else [predicate]:
            if subject is not None:
                values = self.objects(each).get(subject, ())
                pairs = [(subject, o) for o in values if value is None or o == value]
            elif value is not None:
                pairs = [(s, value) for s in self.subjects(each).get(value, ())]
            else:
                pairs = [(s, o) for s, values in self.objects(each).items() for o in values]
            yield from (((s, each, o), iter(())) for s, o in pairs)

    def __len__(self, context: Any = None) -> int:
        return sum(1 for _ in self.triples((None, None, None)))

    def _objects(self, predicate: Node) -> Table:
        table: Table = {}
        for line in self._lines.get(predicate, ()):
            subject, _, value = line.removesuffix(b" .\n").split(b" ", 2)
            table.setdefault(self._node(subject), []).append(self._node(value))
        return table

    def _subjects(self, predicate: Node) -> Table:
        table: Table = {}
        for subject, values in self.objects(predicate).items():
            for value in values:
                table.setdefault(value, []).append(subject)
        return table


class DataGraph(rdflib.Graph):
    """The data that shapes are checked on. Its queries know `prefixes` and stay off the network."""

    def __init__(self, lines: Iterable[bytes], prefixes: Mapping[str, str]) -> None:
        self._store = LineStore(lines)
        super().__init__(self._store, namespace_manager=new_graph(prefixes).namespace_manager)
        self._prefixes = prefixes
        # A shape's query is parsed once, not once for each focus node.
        self._prepared = cache(self._prepare)

    def __bool__(self) -> bool:
        # pySHACL asks, and counting the triples would make terms of them all.
        return True

    def objects(self, subject: Any = None, predicate: Any = None, unique: bool = False) -> Any:
        # Nearly all of pySHACL's lookups are these.
        if isinstance(subject, Node) and isinstance(predicate, rdflib.URIRef):
            return iter(self._store.objects(predicate).get(subject, ()))
        return super().objects(subject, predicate, unique)

    def query(self, query_object: Any, *arguments: Any, **options: Any) -> Any:
        return super().query(self._prepared(query_object), *arguments, **options)

    def _prepare(self, text: str) -> Any:
        from rdflib.plugins.sparql import prepareQuery
        from rdflib.plugins.sparql.algebra import traverse

        query = prepareQuery(text, initNs=self._prefixes)
        traverse(query.algebra, _refuse_network)
        return query


def new_graph(prefixes: Mapping[str, str]) -> rdflib.Graph:
    """An empty graph that spells IRIs with `prefixes`."""
    graph = rdflib.Graph(bind_namespaces="none")
    for prefix, iri in prefixes.items():
        graph.bind(prefix, iri)
    return graph


def to_rdflib(text: bytes) -> Node:
    """The rdflib term that N-Triples spells as `text`."""
    if text.startswith(b"<") and not text.startswith(b"<<"):
        return rdflib.URIRef(text[1:-1].decode())
    if text.startswith(b"_:"):
        return rdflib.BNode(text[2:].decode())
    if not isinstance(found := term(text), pyoxigraph.Literal):
        return rdflib.BNode(str(found))  # rdflib has no triple terms.
    if found.language or found.datatype == XSD.string:
        return rdflib.Literal(found.value, lang=found.language)
    return rdflib.Literal(found.value, datatype=found.datatype.value, normalize=False)


def to_oxigraph(value: Node) -> pyoxigraph.NamedNode | pyoxigraph.BlankNode | pyoxigraph.Literal:
    """The inverse of `to_rdflib`."""
    if isinstance(value, rdflib.Literal):
        datatype = pyoxigraph.NamedNode(value.datatype) if value.datatype else None
        return pyoxigraph.Literal(str(value), datatype=datatype, language=value.language)
    kind = pyoxigraph.BlankNode if isinstance(value, rdflib.BNode) else pyoxigraph.NamedNode
    return kind(str(value))


def _refuse_network(operator: Any) -> None:
    if getattr(operator, "name", None) in ("ServiceGraphPattern", "DatasetClause"):
        raise ValueError("SERVICE and FROM are refused: a shape never reaches the network")
