"""The closure of a view, in parts that are each cached under a hash of all their premises.

A document's links stay inside it, so a chunk of documents can be closed with the axioms alone, and
so can the places. What is left is closed with the shared part: the ontology, the user's statements,
and the documents, entities and places that those statements or an unusual axiom tie to it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, filterfalse
from math import inf

from pyoxigraph import Quad, Triple

from ontokit.errors import ReasoningError
from ontokit.graph.derived.cache import cache_key, cached
from ontokit.graph.derived.scope import Scope
from ontokit.graph.rdf.iris import OWNED, REFERENTS, owner
from ontokit.graph.selection import EVERYTHING
from ontokit.graph.store.journal_files import digest
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View, quads
from ontokit.ontology.axioms import Axiom, read_axioms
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
_WITHIN = str(OK.within).encode()


class Inference:
    """What follows from a view, without what it states."""

    def __init__(self, view: View, limit: int = LIMIT) -> None:
        self._view = view
        self._limit = limit
        self._cache = view.folder.cache / "inferred"

    @property
    def axioms(self) -> tuple[Axiom, ...]:
        """The ontology's axioms and any among the user's statements."""
        return self._scope.axioms

    @cached_property
    def key(self) -> str:
        """While this hash stays the same, so do a document's inferences."""
        return cache_key(sorted(map(repr, self.axioms)), self._view.wording)

    @cached_property
    def tree(self) -> TreeLinks:
        """The links between types that the class tree gives."""
        lines = filter(_TREE.search, self._view.shared)
        return TreeLinks(quads(lines), inf if self._scope.has_siblings else SIBLING_PAIRS)

    @cached_property
    def seeds(self) -> list[bytes]:
        """Those links of `tree` that are not stated."""
        return sorted({f"{link} .\n".encode() for link in self.tree}.difference(self._view.shared))

    @cached_property
    def linked(self) -> list[Entry]:
        """The documents that can be premises together with something outside them."""
        if self._scope.bridged:
            return list(self._view.entries.values())
        if not self._view.entries:
            return []
        premises = b"".join(self._scope.usable(self._view.shared))
        return self._view.entries_of(map(owner, set(OWNED.findall(premises))))

    @cached_property
    def linked_referents(self) -> list[bytes]:
        """The triples of entities and places that can be premises together with the shared part."""
        scope, referents = self._scope, self._view.referents
        if scope.has_entities:
            return list(scope.usable(referents.lines))
        if scope.has_places or any(x.split(b" ", 2)[1] == _WITHIN for x in self._view.shared):
            return list(scope.usable(referents.places))
        return []

    def of_chunk(self, chunk: list[Entry]) -> bytes:
        """What follows from each document of a chunk alone, unless all are closed as one."""
        return self._cached(self._chunk_name(chunk), lambda: self._close_documents(chunk))

    def of_places(self) -> bytes:
        """Which places lie within which, unless they are closed with the shared part."""
        return self._cached(self._places_name, self._close_places)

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
        for block in chain([self.of_shared(), self.of_places()], map(self.of_chunk, chunks)):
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
        for name in kept.keys() - current.keys() - {self._shared_name, self._places_name}:
            kept[name].unlink(missing_ok=True)

    def _close_documents(self, entries: list[Entry]) -> Iterator[bytes]:
        if entries and not self._scope.bridged:
            yield from filter(OWNED.match, self._close(quads([self._premises(entries)])))

    def _close_places(self) -> Iterator[bytes]:
        if not self.linked_referents and (places := self._view.referents.places):
            inferred = self._close(quads(self._scope.usable(places)))
            yield from (line for line in inferred if line.startswith(REFERENTS))

    def _close_shared(self) -> Iterator[bytes]:
        own = set(self._close_documents(self.linked))
        short = {f"{link} .\n".encode() for link in self.tree.in_short()}
        seeds = sorted(short.difference(self._view.shared).union(self.seeds))
        yield from seeds
        stated = [*self._view.shared, *self.linked_referents, *seeds, self._premises(self.linked)]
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
        lines, predicates = self._view.lines(entries), self._scope.predicates
        return "".join(x for x in lines if x.split(" ", 2)[1] in predicates).encode()

    def _close(self, premises: Iterable[Quad]) -> Iterator[bytes]:
        from ontokit.reasoning.closure.engine import Closure

        # Statements about anonymous classes say nothing to a query, and take an export out of DL.
        anonymous = self._scope.anonymous
        for block in Closure(premises, self.axioms, self._limit).inferred():
            lines = block.splitlines(True)
            if anonymous and b"_:" in block:
                lines = [line for line in lines if anonymous.isdisjoint(line.split())]
            yield from lines

    @cached_property
    def _scope(self) -> Scope:
        return Scope(read_axioms(quads(self._schema)))

    @cached_property
    def _schema(self) -> list[bytes]:
        """The shared triples that may be part of an axiom, found without parsing the rest."""
        return list(filter(_SCHEMA.search, self._view.shared))

    def _chunk_name(self, chunk: list[Entry]) -> str:
        return cache_key(self.key, [entry.version for entry in chunk])

    @cached_property
    def _shared_name(self) -> str:
        stated = digest(b"".join([*self._view.shared, *self.linked_referents]))
        return cache_key(stated, [entry.version for entry in self.linked])

    @cached_property
    def _places_name(self) -> str:
        stated = digest(b"".join(self._view.referents.places))
        return cache_key(self.key, stated, bool(self.linked_referents))

    def _cached(self, name: str, close: Callable[[], Iterable[bytes]]) -> bytes:
        if self._view.selection != EVERYTHING:
            return b"".join(close())
        return cached(self._cache / f"{name}.nt", lambda: b"".join(close()))
