"""Axioms and triples in; the triples that follow, and proofs of them, out."""

from typing import TYPE_CHECKING, Any

from ontokit.reasoning.output import write_rdf
from ontokit.reasoning.proof import Proof
from ontokit.reasoning.rules import LIMIT
from ontokit.reasoning.search import prove

if TYPE_CHECKING:
    from ontokit.reasoning.closure import Closure

__all__ = ["LIMIT", "Closure", "Proof", "prove", "write_rdf"]


def __getattr__(name: str) -> Any:
    # Imported on first use: queries and proofs must not wait for NumPy.
    if name != "Closure":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ontokit.reasoning.closure import Closure

    return Closure
