"""Takes a query from its text to a stream of results."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pyoxigraph import Quad, QueryResultsFormat, QueryTriples, Store, parse_query_results

from ontokit.errors import QueryError
from ontokit.graph.sparql import checking, lint, queries
from ontokit.graph.sparql.backlog import backlog
from ontokit.graph.sparql.index import index_is_wanted, open_index
from ontokit.graph.sparql.relay import relayed
from ontokit.graph.sparql.results import Format, write_results
from ontokit.graph.store.folder import Folder
from ontokit.graph.view import View

log = logging.getLogger(__name__)


@contextmanager
def answer(
    folder: Folder,
    query: str | Path | queries.Query,
    parameters: Mapping[str, object],
) -> Iterator[tuple[checking.Results, dict[str, str]]]:
    """As `answer_at_once`, for a caller who may read slowly, or change the graph meanwhile."""
    prefixes: dict[str, str] = {}
    constructed: list[Store] = []

    def produce(stream: BinaryIO) -> None:
        with answer_at_once(folder, query, parameters) as (results, known):
            prefixes.update(known)
            if isinstance(results, QueryTriples):
                # Only a store can give triples back as a query's results.
                constructed.append(store := Store())
                store.extend(Quad(each.subject, each.predicate, each.object) for each in results)
            else:
                results.serialize(stream, QueryResultsFormat.TSV)

    with relayed(produce, partial(index_is_wanted, folder)) as stream:
        if not stream.peek():
            yield constructed[0].query("CONSTRUCT WHERE { ?s ?p ?o }"), prefixes
            return
        try:
            yield parse_query_results(stream, QueryResultsFormat.TSV), prefixes
        except MemoryError as error:
            if "buffer maximal size" not in str(error):
                raise
            raise QueryError("a row of more than 16 MB cannot be streamed; use query()") from None


def write_answer(
    folder: Folder,
    query: str | Path | queries.Query,
    parameters: Mapping[str, object],
    format: Format,
    output: BinaryIO,
) -> None:
    """Write the results to `output`, whose reader may be slow, or change the graph meanwhile."""

    def produce(stream: BinaryIO) -> None:
        with answer_at_once(folder, query, parameters) as (results, prefixes):
            write_results(results, stream, format, prefixes, terminal=output.isatty())

    with relayed(produce, partial(index_is_wanted, folder)) as stream:
        while block := stream.read1(2**16):
            output.write(block)


@contextmanager
def answer_at_once(
    folder: Folder,
    query: str | Path | queries.Query,
    parameters: Mapping[str, object],
    indexing: Callable[[bool], None] = lambda _: None,
    behind: Callable[[int], None] | None = None,
) -> Iterator[tuple[checking.Results, dict[str, str]]]:
    """The results, straight from the index, and the graph's prefixes. Writers wait for the block.

    `indexing` hears when work on the index, whose time is not the query's, starts and ends.
    With `behind`, the index does not chase a writer that is far ahead, and `behind` hears how
    many documents the answer lacks.
    """
    text = queries.query_text(query)
    view = View(folder)
    text = queries.bind(text, parameters, view)
    checking.check(text, view.prefixes)
    for doubt in lint.about_query(text, view):
        log.warning("%s", doubt)

    def will_do(indexed: list[str]) -> bool:
        if behind and (missing := backlog(view, indexed)):
            behind(missing)
            return True
        return False

    indexing(True)
    try:
        with open_index(view, will_do) as store:
            indexing(False)
            yield store.query(text, prefixes=view.prefixes), view.prefixes
    except RuntimeError as error:
        raise QueryError(f"the query failed: {error}") from None
