"""Checks a graph: SHACL shapes, contradictions, cycles in its orders, and OWL 2 DL."""

from collections.abc import Iterable
from pathlib import Path

from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.contradictions import contradictions
from ontokit.graph.derived.occurrences.records import OccurrenceLink
from ontokit.graph.validation.cycles import find_cycles
from ontokit.graph.validation.hermit import check_consistency
from ontokit.graph.validation.report import Finding, Report
from ontokit.graph.validation.shacl import check_shapes
from ontokit.graph.validation.shapes import Shapes
from ontokit.graph.view import View
from ontokit.reasoning import Contradiction

__all__ = ["Finding", "Report", "validate"]


def validate(
    view: View, shapes: Iterable[str | Path], links: Iterable[OccurrenceLink], *, dl: bool = False
) -> Report:
    """Check `view` against the built-in shapes and those in the files `shapes`.

    The contradictions among its occurrences' `links` are only warnings, as the graph states none.
    """
    loaded = Shapes([shapes] if isinstance(shapes, str | Path) else shapes)
    inference = Inference(view)
    # HermiT goes first, so that a missing Java is known before the long wait.
    findings = {
        *(check_consistency(view) if dl else ()),
        *map(_violation, contradictions(view, inference)),
        *find_cycles(view, inference, loaded.orders),
        *check_shapes(view, inference, loaded),
        *(
            Finding("warning", "occurrences", "contradiction between occurrences", value=str(link))
            for link in links
            if link.conflict
        ),
    }
    return Report(tuple(sorted(findings)))


def _violation(found: Contradiction) -> Finding:
    proof = tuple(str(found.proof).splitlines())
    focus = proof[0].partition(" ")[0]
    return Finding("violation", "contradiction", found.fault, focus, links=proof)
