"""A graph's contradictions, each with its proof down to the source sentences."""

from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.proofs import prover_for
from ontokit.graph.view import View
from ontokit.reasoning.contradictions import Contradiction, with_proofs


def contradictions(view: View, inference: Inference) -> list[Contradiction]:
    """All of them, whether or not the graph is closed."""
    return with_proofs(
        inference.contradictions(),
        lambda first: prover_for(view, inference, *(x for each in first for x in each.statements)),
        inference.axioms,
        view.prefixes,
    )
