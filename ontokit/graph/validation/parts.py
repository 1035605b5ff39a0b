"""Divides a graph into parts on which the shapes find just what they would on the whole.

A document's triples lead only to its own nodes and to shared ones. Take some documents, the shared
triples, and every document that those name: they hold all the triples of any node that a path can
reach. SHACL Core reads nothing else, unless a path goes backwards from a shared node or a literal.

Occurrences lead from one document to another, but the built-in shapes never follow them, and so
they are checked in parts of their own.
"""

import re
from collections.abc import Iterator
from itertools import chain

from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.correlations import shared_and_derived
from ontokit.graph.derived.occurrences.triples import TERMS, occurrence_blocks
from ontokit.graph.rdf.iris import OCCURRENCE, OWNED, owner
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.validation.shapes import Shapes
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import SH

_OCCURRENCE = re.compile(rf"<({OCCURRENCE}\w+)>".encode())


class CrossesDocuments(Exception):
    """The shapes may read several documents at once, so they need the whole graph."""


class Partition:
    """The lines of N-Triples that queries see."""

    def __init__(self, view: View, inference: Inference) -> None:
        self._view, self._inference = view, inference
        self._shared = shared_and_derived(view, inference)
        self._occurrences = view.occurrences.with_links if view.grouped else []

    def whole(self) -> Iterator[bytes]:
        """All of them."""
        yield from self._shared
        for chunk in self._view.chunks():
            yield from self._block(chunk).splitlines(True)
        for block in occurrence_blocks(self._occurrences):
            yield from block.splitlines(True)

    def parts(self, shapes: Shapes) -> Iterator[list[bytes]]:
        """Overlapping parts. At any point, this may raise `CrossesDocuments`."""
        if not shapes.core_only or (self._occurrences and _may_see_occurrences(shapes)):
            raise CrossesDocuments
        inverted = b"|".join(re.escape(str(iri).encode()) for iri in shapes.inverted) or b"(?!)"
        # A property that a full stop follows is the triple's object.
        leads_outward = re.compile(rb" (?:%s) (?!%s|\.)" % (inverted, OWNED.pattern))

        def lines_of(chunk: list[Entry]) -> list[bytes]:
            if leads_outward.search(block := self._block(chunk)):
                raise CrossesDocuments
            return block.splitlines(True)

        named = set(map(owner, set(OWNED.findall(b"".join(chain(self._shared, shapes.lines))))))
        if self._view.closed:
            named.update(entry.id for entry in self._inference.premises.linked)
        common, others = list(self._shared), []
        for chunk in self._view.chunks():
            if named.isdisjoint(entry.id for entry in chunk):
                others.append(chunk)
            else:
                common += lines_of(chunk)
        remarked = {found.decode() for line in self._shared for found in _OCCURRENCE.findall(line)}
        for block in occurrence_blocks(x for x in self._occurrences if x.iri in remarked):
            common += block.splitlines(True)
        blocks = occurrence_blocks(x for x in self._occurrences if x.iri not in remarked)
        own: list[bytes] = []
        for lines in chain(map(lines_of, others), (block.splitlines(True) for block in blocks)):
            # At least half of a part is its own lines, or the common ones are checked too often.
            if len(own) >= len(common):
                yield common + own
                own = []
            own += lines
        yield common + own

    def _block(self, chunk: list[Entry]) -> bytes:
        inferred = self._inference.of_chunk(chunk) if self._view.closed else b""
        return self._view.stated(chunk) + inferred


def _may_see_occurrences(shapes: Shapes) -> bool:
    """Whether the user's shapes name an occurrence or its terms, or forbid unlisted properties."""
    named = any(str(term).startswith(f"<{OCCURRENCE}") for term in shapes.own_terms)
    return named or not shapes.own_terms.isdisjoint({*TERMS, SH.closed})
