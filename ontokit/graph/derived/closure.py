"""The closure of a view, in parts that are each cached under a hash of all their premises."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from pyoxigraph import Quad

from ontokit.errors import ReasoningError
from ontokit.graph.derived.cache import cache_key, cached
from ontokit.graph.derived.closed_part import ClosedPart
from ontokit.graph.derived.context import Context, context_lines
from ontokit.graph.derived.definitions import with_instance_links
from ontokit.graph.derived.premises import Premises
from ontokit.graph.rdf.iris import OWNED, REFERENTS
from ontokit.graph.selection import EVERYTHING
from ontokit.graph.store.journal_files import digest
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View, quads
from ontokit.ontology.axioms import Axiom
from ontokit.ontology.index import Index
from ontokit.ontology.roles import role_domains
from ontokit.ontology.unused import Unused, unused_axioms
from ontokit.reasoning import LIMIT, Contradiction

if TYPE_CHECKING:
    from ontokit.reasoning import Closure


class Inference:
    """What follows from a view, without what it states."""

    def __init__(self, view: View, limit: int = LIMIT) -> None:
        self.premises = Premises(view)
        self._view = view
        self._limit = limit
        self._cache = view.folder.cache / "inferred"

    @property
    def axioms(self) -> tuple[Axiom, ...]:
        """The ontology's axioms and any among the user's statements."""
        return self.premises.scope.axioms

    @cached_property
    def key(self) -> str:
        """While this hash stays the same, so do a document's inferences."""
        around = digest(b"".join([self._context_lines, *self.premises.declarations]))
        return cache_key(sorted(map(repr, self.axioms)), self._view.wording, self._defined, around)

    def of_chunk(self, chunk: list[Entry]) -> bytes:
        """What follows from each document of a chunk alone, unless all are closed as one."""
        return self._chunk_part(chunk).lines

    def of_places(self) -> bytes:
        """Which places lie within which, unless they are closed with the shared part."""
        return self._part(self._places_name, self._close_places).lines

    def of_shared(self) -> bytes:
        """Everything else that follows."""
        return self._part(self._shared_name, self._close_shared).lines

    def about_documents(self) -> Iterator[bytes]:
        """The parts that may say something of a document, each closed only when it is reached."""
        yield self.of_shared()
        yield from map(self.of_chunk, self._view.chunks())

    def contradictions(self) -> list[Contradiction]:
        """What cannot all be true. Nothing is closed unless the ontology rules something out."""
        if not self.premises.may_contradict:
            return []
        shared = self._part(self._shared_name, self._close_shared)
        parts = chain([shared], map(self._chunk_part, self._view.chunks()))
        found = {each for part in parts for each in part.contradictions(self.axioms)}
        return sorted(found, key=lambda each: (each.rule, *map(str, each.statements)))

    def unused(self, *, halves: bool = False) -> tuple[Unused, ...]:
        """The logical axioms that no rule uses, and with `halves` those that are used in part."""
        triples = list(quads(self.premises.schema))
        return unused_axioms(triples, role_domains(Index(triples)), halves=halves)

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
        others = {self._shared_name, self._places_name, self._context_name}
        for name in kept.keys() - current.keys() - others:
            kept[name].unlink(missing_ok=True)

    def _chunk_part(self, chunk: list[Entry]) -> ClosedPart:
        return self._part(self._chunk_name(chunk), lambda: self._close_documents(chunk))

    def _close_documents(self, entries: list[Entry]) -> ClosedPart:
        premises, context = self.premises, self._context
        if not entries or premises.scope.bridged:
            return ClosedPart()
        whole = context.has_names or premises.scope.merges_in_documents
        stated, known = premises.of_documents(entries, whole=whole), self._memberships(entries)
        closure = self._close(
            quads([stated, *known, *context.about(stated), *premises.declarations])
        )
        lines = filter(OWNED.match, self._lines(closure, known))
        own = (x for x in closure.contradictions if OWNED.match(str(x.statements[0]).encode()))
        return ClosedPart.of(lines, own)

    def _close_places(self) -> ClosedPart:
        if self.premises.linked_referents or not (places := self._view.referents.places):
            return ClosedPart()
        inferred = self._lines(self._close(quads(self.premises.scope.usable(places))))
        return ClosedPart.of(line for line in inferred if line.startswith(REFERENTS))

    def _close_shared(self) -> ClosedPart:
        premises = self.premises
        own = set(self._close_documents(premises.linked).lines.splitlines(True))
        known = self._memberships(premises.linked)
        closure = self._close(premises.of_shared(b"".join(known)))
        lines = (line for line in self._lines(closure, known) if line not in own)
        return ClosedPart.of(chain(premises.all_seeds, lines), closure.contradictions)

    def _close(self, premises: Iterable[Quad]) -> "Closure":
        from ontokit.reasoning.closure.engine import Closure

        return Closure(premises, self.axioms, self._limit)

    def _lines(self, closure: "Closure", known: Iterable[bytes] = ()) -> Iterator[bytes]:
        # Statements about anonymous classes say nothing to a query, and take an export out of DL.
        anonymous = self.premises.scope.anonymous
        for block in chain(known, closure.inferred()):
            lines = block.splitlines(True)
            if anonymous and b"_:" in block:
                lines = [line for line in lines if anonymous.isdisjoint(line.split())]
            yield from with_instance_links(lines, self._defined)

    def _memberships(self, entries: list[Entry]) -> list[bytes]:
        """A slice's mentions keep their defined types, though what gave those may be left out."""
        if self._view.selection == EVERYTHING or not self._defined:
            return []
        return self._view.defined_types.lines(x for x, _ in self._view.documents(entries))

    @cached_property
    def _defined(self) -> list[str]:
        return [each.iri for each in self._view.ontology.defined]

    @cached_property
    def _context(self) -> Context:
        return Context(self._context_lines, self.premises.scope)

    @cached_property
    def _context_lines(self) -> bytes:
        scope = self.premises.scope
        if not self.premises.needs_context:
            return b""

        def close() -> ClosedPart:
            closure = self._close(self.premises.of_shared())
            return ClosedPart(context_lines(chain(closure.stated(), closure.inferred()), scope))

        return self._part(self._context_name, close).lines

    def _chunk_name(self, chunk: list[Entry]) -> str:
        return cache_key(self.key, [entry.version for entry in chunk])

    @cached_property
    def _shared_name(self) -> str:
        stated = digest(b"".join([*self._view.shared, *self.premises.linked_referents]))
        return cache_key(stated, [entry.version for entry in self.premises.linked])

    @property
    def _context_name(self) -> str:
        return cache_key(self._shared_name)

    @cached_property
    def _places_name(self) -> str:
        stated = digest(b"".join(self._view.referents.places))
        return cache_key(self.key, stated, bool(self.premises.linked_referents))

    def _part(self, name: str, close: Callable[[], ClosedPart]) -> ClosedPart:
        if self._view.selection != EVERYTHING:
            return close()
        return ClosedPart.decode(cached(self._cache / f"{name}.nt", lambda: close().encode()))
