"""Divides a graph into parts on which the shapes find just what they would on the whole.

A document's triples lead only to its own nodes and to shared ones. Take some documents, the shared
triples, and every document that those name: they hold all the triples of any node that a path can
reach. SHACL Core reads nothing else, unless a path goes backwards from a shared node or a literal.
"""

import re
from collections.abc import Iterator
from itertools import chain

from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.correlations import shared_and_derived
from ontokit.graph.rdf.iris import OWNED, owner
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.validation.shapes import Shapes
from ontokit.graph.view import View


class CrossesDocuments(Exception):
    """The shapes may read several documents at once, so they need the whole graph."""


class Partition:
    """The lines of N-Triples that queries see."""

    def __init__(self, view: View, inference: Inference) -> None:
        self._view, self._inference = view, inference
        self._shared = shared_and_derived(view, inference)

    def whole(self) -> Iterator[bytes]:
        """All of them."""
        yield from self._shared
        for chunk in self._view.chunks():
            yield from self._block(chunk).splitlines(True)

    def parts(self, shapes: Shapes) -> Iterator[list[bytes]]:
        """Overlapping parts. At any point, this may raise `CrossesDocuments`."""
        if not shapes.core_only:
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
            named.update(entry.id for entry in self._inference.linked)
        common, others = list(self._shared), []
        for chunk in self._view.chunks():
            if named.isdisjoint(entry.id for entry in chunk):
                others.append(chunk)
            else:
                common += lines_of(chunk)
        own: list[bytes] = []
        for chunk in others:
            # At least half of a part is its own lines, or the common ones are checked too often.
            if len(own) >= len(common):
                yield common + own
                own = []
            own += lines_of(chunk)
        yield common + own

    def _block(self, chunk: list[Entry]) -> bytes:
        inferred = self._inference.of_chunk(chunk) if self._view.closed else b""
        return self._view.stated(chunk) + inferred
