"""The closure of a view, in parts that are each cached under a hash of all their premises.

A document's links stay inside it, so a chunk of documents can be closed with the axioms alone.
What is left is closed with the shared part: the ontology, the user's statements, the entities and
places, and the documents that those statements or an unusual axiom link to anything else.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, filterfalse
from math import inf

from pyoxigraph import BlankNode, Quad, Triple

from ontokit.errors import ReasoningError
from ontokit.graph.derived.cache import cache_key, cached
from ontokit.graph.rdf.iris import OWNED, owner
from ontokit.graph.rdf.lines import A
from ontokit.graph.rdf.triples import BRIDGES
from ontokit.graph.selection import EVERYTHING
from ontokit.graph.store.journal_files import digest
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View, quads
from ontokit.ontology.axioms import Axiom, Domain, Range, Symmetric, Transitive, read_axioms
from ontokit.ontology.index import Index
from ontokit.ontology.roles import role_domains
from ontokit.ontology.unused import Unused, unused_axioms
from ontokit.ontology.vocabulary import OK, RDFS
from ontokit.reasoning import LIMIT
from ontokit.reasoning.lifting.type_links import TreeLinks

_SCHEMA = re.compile(rb"/(?:owl#|rdf-schema#|swrl#|22-rdf-syntax-ns#(?:first|rest))")
_TREE = re.compile(f"{RDFS.subClassOf}|{OK.EventType}|{OK.coSuper}".encode())

# How many coSuper links are written out. Past this, the largest families of types get a few.
SIBLING_PAIRS = 100_000
# What these say of the far end of a bridge is stated anyway.
_STATED_RANGES = {
    Range(OK.instanceOf, OK.EventType),
    Range(OK.entity, OK.Entity),
    Range(OK.location, OK.Place),
}
_CO_SUPER = {
    Symmetric(OK.coSuper),
    Transitive(OK.coSuper),
    Domain(OK.coSuper, OK.EventType),
    Range(OK.coSuper, OK.EventType),
}


class Inference:
    """What follows from a view, without what it states."""

    def __init__(self, view: View, limit: int = LIMIT) -> None:
        self._view = view
        self._limit = limit
        self._cache = view.folder.cache / "inferred"

    @cached_property
    def axioms(self) -> tuple[Axiom, ...]:
        """The ontology's axioms and any among the user's statements."""
        axioms = self._stated_axioms
        # A union that is only a domain gives nothing that has a name, and every role may have one.
        others = {term for a in axioms if not isinstance(a, Domain) for term in _terms(a)}
        return tuple(
            a
            for a in axioms
            if not (isinstance(a, Domain) and isinstance(a.cls, BlankNode) and a.cls not in others)
        )

    @cached_property
    def key(self) -> str:
        """While this hash stays the same, so do a document's inferences."""
        return cache_key(sorted(map(repr, self.axioms)), self._view.wording)

    @cached_property
    def tree(self) -> TreeLinks:
        """The links between types that the class tree gives."""
        lines = filter(_TREE.search, self._view.shared)
        # An axiom of the user's that builds on coSuper needs every pair as a premise.
        as_in_core = {axiom for axiom in self.axioms if OK.coSuper in _terms(axiom)} == _CO_SUPER
        return TreeLinks(quads(lines), SIBLING_PAIRS if as_in_core else inf)

    @cached_property
    def seeds(self) -> list[bytes]:
        """Those links of `tree` that are not stated."""
        return sorted({f"{link} .\n".encode() for link in self.tree}.difference(self._view.shared))

    @cached_property
    def _bridged(self) -> bool:
        """Whether an axiom can lead from one document, by way of a shared node, to another."""
        others = (a for a in self.axioms if not isinstance(a, Domain) and a not in _STATED_RANGES)
        return any(not BRIDGES.isdisjoint(_terms(axiom)) for axiom in others)

    @cached_property
    def linked(self) -> list[Entry]:
        """The documents that can be premises together with something outside them."""
        if self._bridged:
            return list(self._view.entries.values())
        if not self._view.entries:
            return []
        predicates = {each.encode() for each in self._predicates}
        premises = [line for line in self._view.shared if line.split(b" ", 2)[1] in predicates]
        return self._view.entries_of(map(owner, set(OWNED.findall(b"".join(premises)))))

    @cached_property
    def referents(self) -> list[bytes]:
        """Those triples of the entities and places that an axiom can use or produce."""
        # Entities are many, and only an axiom of the user's own can say anything about them.
        terms = {term for a in self.axioms if a not in _STATED_RANGES for term in _terms(a)}
        with_entities = self._bridged or not terms.isdisjoint({OK.Entity, OK.kind, RDFS.label})
        known = self._view.referents
        lines = known.lines if with_entities else known.places
        predicates = {each.encode() for each in self._predicates}
        return [line for line in lines if line.split(b" ", 2)[1] in predicates]

    def of_chunk(self, chunk: list[Entry]) -> bytes:
        """What follows from each document of a chunk alone, unless all are closed as one."""
        return self._cached(self._chunk_name(chunk), lambda: self._close_documents(chunk))

    def of_shared(self) -> bytes:
        """Everything else that follows."""
        return self._cached(self._shared_name, self._close_shared)

    def unused(self) -> tuple[Unused, ...]:
        """The logical axioms that no rule uses."""
        triples = [quad.triple for quad in quads(self._schema)]
        return unused_axioms(triples, role_domains(Index(triples)))

    def complete(self, total: int) -> int:
        """Close whatever has changed, forget what is outdated, and count the inferred triples."""
        chunks = self._view.chunks()
        count = 0
        for block in chain([self.of_shared()], map(self.of_chunk, chunks)):
            if (count := count + block.count(b"\n")) > total:
                [(most, _)] = Counter(x.split()[1] for x in block.splitlines()).most_common(1)
                raise ReasoningError(
                    f"the closure would add more than {total:,} triples, largely with "
                    f"{most.decode()}; --limit allows more"
                )
        self.refresh()
        return count

    def refresh(self) -> None:
        """As `complete`, without reading what has not changed."""
        current = {self._chunk_name(chunk): chunk for chunk in self._view.chunks()}
        kept = {path.stem: path for path in self._cache.glob("*.nt")}
        for name in current.keys() - kept.keys():
            self.of_chunk(current[name])
        for name in kept.keys() - current.keys() - {self._shared_name}:
            kept[name].unlink(missing_ok=True)

    def _close_documents(self, entries: list[Entry]) -> Iterator[bytes]:
        if entries and not self._bridged:
            yield from filter(OWNED.match, self._close(quads([self._premises(entries)])))

    def _close_shared(self) -> Iterator[bytes]:
        own = set(self._close_documents(self.linked))
        short = {f"{link} .\n".encode() for link in self.tree.in_short()}
        seeds = sorted(short.difference(self._view.shared).union(self.seeds))
        yield from seeds
        stated = [*self._view.shared, *self.referents, *seeds, self._premises(self.linked)]
        premises: Iterator[Quad] = quads(stated)
        if self.tree.wide:
            premises = filterfalse(self._within_wide_family, premises)
        yield from (line for line in self._close(premises) if line not in own)

    def _within_wide_family(self, quad: Quad) -> bool:
        """Whether this is a coSuper link from which the closure would derive millions more."""
        if quad.predicate != OK.coSuper or isinstance(quad.subject, Triple):
            return False
        return quad.object in self.tree.wide.get(quad.subject, ())

    def _premises(self, entries: list[Entry]) -> bytes:
        """The documents' triples, less those that no axiom can use or produce."""
        lines = self._view.lines(entries)
        return "".join(x for x in lines if x.split(" ", 2)[1] in self._predicates).encode()

    def _close(self, premises: Iterable[Quad]) -> Iterator[bytes]:
        from ontokit.reasoning.closure.engine import Closure

        # Statements about anonymous classes say nothing to a query, and take an export out of DL.
        terms = (term for axiom in self._stated_axioms for term in _terms(axiom))
        anonymous = {str(term).encode() for term in terms if isinstance(term, BlankNode)}
        for block in Closure(premises, self.axioms, self._limit).inferred():
            lines = block.splitlines(True)
            if anonymous and b"_:" in block:
                lines = [line for line in lines if anonymous.isdisjoint(line.split())]
            yield from lines

    @cached_property
    def _stated_axioms(self) -> tuple[Axiom, ...]:
        return read_axioms(quads(self._schema))

    @cached_property
    def _schema(self) -> list[bytes]:
        """The shared triples that may be part of an axiom, found without parsing the rest."""
        return list(filter(_SCHEMA.search, self._view.shared))

    @cached_property
    def _terms(self) -> set[object]:
        return {term for axiom in self.axioms for term in _terms(axiom)}

    @cached_property
    def _predicates(self) -> set[str]:
        return {A, *map(str, self._terms)}

    def _chunk_name(self, chunk: list[Entry]) -> str:
        return cache_key(self.key, [entry.version for entry in chunk])

    @cached_property
    def _shared_name(self) -> str:
        stated = digest(b"".join([*self._view.shared, *self.referents]))
        return cache_key(stated, [entry.version for entry in self.linked])

    def _cached(self, name: str, close: Callable[[], Iterable[bytes]]) -> bytes:
        if self._view.selection != EVERYTHING:
            return b"".join(close())
        return cached(self._cache / f"{name}.nt", lambda: b"".join(close()))


def _terms(axiom: Axiom) -> Iterator[object]:
    for value in vars(axiom).values():
        yield from value if isinstance(value, tuple) else [value]
