"""A proof as a list of steps, with triggers in place of the IRIs of mentions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ontokit.reasoning.proofs.proof import ASSERTED, Proof


@dataclass(frozen=True)
class ProofLine:
    """A statement and why it holds. Its premises follow it, one level deeper."""

    depth: int
    terms: tuple[str, ...]
    reason: str
    source: str | None


def steps(proof: Proof, name: Callable[[object], str]) -> Iterator[ProofLine]:
    """Each statement, in the words of `name`. None is proved twice."""
    for depth, each in proof.steps():
        terms = (t if isinstance(t, tuple) else (t,) for t in each.statement)
        words = tuple(", ".join(map(name, members)) for members in terms)
        source = each.source or ("stated in the ontology" if each.reason == ASSERTED else None)
        yield ProofLine(depth, words, each.reason, source)
