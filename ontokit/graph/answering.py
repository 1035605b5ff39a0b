"""Takes a query from its text to a stream of results."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ontokit.errors import QueryError
from ontokit.graph import doubts, queries, sparql
from ontokit.graph.backlog import backlog
from ontokit.graph.folder import Folder
from ontokit.graph.index import open_index
from ontokit.graph.view import View

log = logging.getLogger(__name__)


@contextmanager
def answer(
    folder: Folder,
    query: str | Path | queries.Query,
    parameters: Mapping[str, object],
    indexing: Callable[[bool], None],
    behind: Callable[[int], None] | None,
) -> Iterator[tuple[sparql.Results, dict[str, str]]]:
    """The results and the graph's prefixes. `EventGraph.results` describes the arguments."""
    text = queries.query_text(query)
    view = View(folder)
    text = queries.bind(text, parameters, view)
    sparql.check(text, view.prefixes)
    for doubt in doubts.about_query(text, view):
        log.warning("%s", doubt)

    def will_do(indexed: list[str]) -> bool:
        if behind and (missing := backlog(view, indexed)):
            behind(missing)
            return True
        return False

    indexing(True)
    with open_index(view, will_do) as store:
        indexing(False)
        try:
            yield store.query(text, prefixes=view.prefixes), view.prefixes
        except RuntimeError as error:
            raise QueryError(f"the query failed: {error}") from None
