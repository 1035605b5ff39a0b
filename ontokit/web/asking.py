"""The job that runs a query, and writes out its results."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from pyoxigraph import Literal, QueryTriples

from ontokit.graph import EventGraph, Query, Results, as_table
from ontokit.notices import noted
from ontokit.ontology.display import spell
from ontokit.web.formats import written
from ontokit.web.jobs import Clock

PREVIEW_ROWS = 500
_PREVIEW_CHARACTERS = 1000


def asking(
    query: Query, parameters: Mapping[str, str], accept: str | None, graph: EventGraph, clock: Clock
) -> tuple[Any, int, list[str]]:
    """The answer, how many documents of a running `populate` it lacks, and the warnings.

    The answer is a file that suits the header `accept`, or else a preview.
    """
    clock(True)
    missing: list[int] = []
    with (
        noted() as warnings,
        graph.results_at_once(
            query, parameters, indexing=lambda on: clock(not on), behind=missing.append
        ) as found,
    ):
        answer = _preview(*found) if accept is None else written(*found, accept)
    return answer, sum(missing), warnings


def _preview(results: Results, prefixes: dict[str, str]) -> dict[str, Any]:
    """The first rows. A cell is its text, and whether it names a node."""

    def cell(term: object) -> tuple[str, bool]:
        if isinstance(term, Literal):
            text = term.value[:_PREVIEW_CHARACTERS]
            return text if text == term.value else f"{text}…", False
        return ("", False) if term is None else (spell(term, prefixes), True)

    names, rows = as_table(results)
    first = [list(map(cell, row)) for row in islice(rows, PREVIEW_ROWS + 1)]
    more, triples = len(first) > PREVIEW_ROWS, isinstance(results, QueryTriples)
    return {"columns": names, "rows": first[:PREVIEW_ROWS], "more": more, "triples": triples}
