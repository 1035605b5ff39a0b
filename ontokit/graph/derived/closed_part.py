"""One part of a graph's closure as it is cached: a line of contradictions, and then N-Triples."""

import json
from collections.abc import Iterable
from typing import NamedTuple, Self

from ontokit.graph.view import quads
from ontokit.ontology.axioms import Axiom
from ontokit.reasoning import Contradiction


class ClosedPart(NamedTuple):
    """The inferred triples, and the contradictions in JSON."""

    lines: bytes = b""
    faults: bytes = b"[]"

    @classmethod
    def of(cls, lines: Iterable[bytes], contradictions: Iterable[Contradiction] = ()) -> Self:
        faults = [
            (x.rule, repr(x.axiom), [f"{t} .\n" for t in x.statements]) for x in contradictions
        ]
        return cls(b"".join(lines), json.dumps(faults).encode())

    @classmethod
    def decode(cls, content: bytes) -> Self:
        faults, _, lines = content.partition(b"\n")
        return cls(lines, faults)

    def encode(self) -> bytes:
        return b"%s\n%s" % (self.faults, self.lines)

    def contradictions(self, axioms: Iterable[Axiom]) -> list[Contradiction]:
        """The contradictions, given the axioms that they may have broken."""
        faults = json.loads(self.faults)
        known = {repr(axiom): axiom for axiom in axioms} if faults else {}
        return [
            Contradiction(
                rule, known.get(axiom), tuple(q.triple for q in quads(map(str.encode, x)))
            )
            for rule, axiom, x in faults
        ]
