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
from ontokit.graph.sparql.index import index_is_wanted, open_index
from ontokit.graph.sparql.relay import relayed
from ontokit.graph.sparql.results import Format, write_results
from ontokit.graph.store.folder import Folder
from ontokit.graph.view import CHUNK, View

log = logging.getLogger(__name__)


@contextmanager
def answer(
    folder: Folder, query: str | Path | queries.Query, parameters: Mapping[str, object]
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

    `indexing` is called when work on the index starts and ends, since that time is not the query's.
    A writer can outrun the index. With `behind`, an index that is far behind one is used as it is,
    and `behind` is called with the number of documents that the answer lacks.
    """
    text = queries.query_text(query)
    view = View(folder)
    places = queries.places_asked(text, parameters)
    text = queries.bind(text, parameters, view)
    checking.check(text, view.prefixes)
    for mistake in lint.about_query(text, view):
        log.warning("%s", mistake)

    def will_do(indexed: list[str]) -> bool:
        if not behind or indexed != view.files[: len(indexed)] or not view.is_being_written():
            return False
        later = set(view.files[len(indexed) :])
        sizes = [entry.size for entry in view.entries.values() if entry.batch.path.name in later]
        if is_far_behind := sum(sizes) > CHUNK:
            behind(len(sizes))
        return is_far_behind

    indexing(True)
    try:
        with open_index(view, will_do) as store:
            indexing(False)
            for mistake in (
                *lint.unknown_columns(text, view, store),
                *lint.unknown_places(places, view, store),
            ):
                log.warning("%s", mistake)
            yield store.query(text, prefixes=view.prefixes), view.prefixes
    except RuntimeError as error:
        raise QueryError(f"the query failed: {error}") from None
