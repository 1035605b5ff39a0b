"""Axioms and triples in; the triples that follow, and proofs of them, out."""

from typing import TYPE_CHECKING, Any

from ontokit.reasoning.closure.output import write_rdf
from ontokit.reasoning.contradictions import Contradiction
from ontokit.reasoning.proofs.proof import Proof
from ontokit.reasoning.proofs.search import prove
from ontokit.reasoning.rules import LIMIT

if TYPE_CHECKING:
    from ontokit.reasoning.closure.engine import Closure

__all__ = ["LIMIT", "Closure", "Contradiction", "Proof", "prove", "write_rdf"]


def __getattr__(name: str) -> Any:
    # Imported on first use: queries and proofs must not wait for NumPy.
    if name != "Closure":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ontokit.reasoning.closure.engine import Closure

    return Closure
