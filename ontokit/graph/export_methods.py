"""The methods of `EventGraph` that give files and data frames."""

import logging
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict, TypeVar, Unpack

from ontokit.errors import GraphError
from ontokit.graph.export import frames
from ontokit.graph.export.answers import answer_table
from ontokit.graph.export.table import Table
from ontokit.graph.review.known_places import places_of
from ontokit.graph.review.listing import decisions
from ontokit.graph.review.records import ReviewedSentences
from ontokit.graph.selection import selection_of
from ontokit.graph.sparql.answering import answer_at_once
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.ontology_copy import current_ontology
from ontokit.graph.view import View

if TYPE_CHECKING:
    import pandas
    import polars

log = logging.getLogger(__name__)

T = TypeVar("T")
TableName = Literal["events", "links", "occurrences"]


class Filters(TypedDict, total=False):
    """What picks a slice of a graph. All that are given apply."""

    types: Iterable[str] | None  # With their subtypes.
    documents: Iterable[str] | None
    min_confidence: float
    place: str | int | None  # A name, a country's code or a GeoNames id.
    period: str | None  # Such as "2024" or "2024-05/2024-08". It goes by the event's own date.


class ExportMethods:
    """`inferred` says whether to include inferences. By default a closed graph has them."""

    _folder: Folder

    def export(
        self,
        path: str | Path,
        *,
        inferred: bool | None = None,
        reviewed: bool = False,
        links: bool = False,
        occurrences: bool = False,
        **filters: Unpack[Filters],
    ) -> None:
        """Write the graph, or the slice that passes the filters, in the format of the extension.

        `.jsonl` has no inferences by default, since its relations would be taken for labels. With
        `reviewed`, the records are the sentences with decisions, to learn from. With `links` or
        `occurrences`, a table has a row for each of those, in place of each event.
        """
        from ontokit.graph.export.files import export, export_table

        if reviewed + links + occurrences > 1:
            raise GraphError("give only one of --reviewed, --links and --occurrences")
        if reviewed and (inferred or Path(path).suffix.lower() != ".jsonl"):
            raise GraphError("--reviewed writes records with no inferences: name a .jsonl file")
        if reviewed and (filters.get("place") or filters.get("period")):
            raise GraphError("reviewed records have no places or dates for --place and --period")
        with self._folder.exporting():
            view = (ReviewedSentences if reviewed else View)(self._folder)
            selection = selection_of(view.ontology, **filters)
            if selection.place and not any(map(selection.holds, places_of(view))):
                log.warning("the graph has no place %r", filters["place"])
            if links or occurrences:
                name = "links" if links else "occurrences"
                export_table(view, Path(path), name, selection, inferred)
            else:
                export(view, Path(path), selection, inferred, reviewed=reviewed)
            if reviewed and not decisions(view):
                log.warning("%s is empty: there are no decisions; `ontokit serve` takes them", path)

    def to_pandas(
        self,
        table: TableName = "events",
        *,
        inferred: bool | None = None,
        **filters: Unpack[Filters],
    ) -> "pandas.DataFrame":
        """A table with the rows and columns that `export` writes."""
        return self._frame(frames.to_pandas, table, inferred, filters)

    def to_polars(
        self,
        table: TableName = "events",
        *,
        inferred: bool | None = None,
        **filters: Unpack[Filters],
    ) -> "polars.DataFrame":
        """As `to_pandas`."""
        return self._frame(frames.to_polars, table, inferred, filters)

    def query_to_pandas(self, query: str | Path, /, **parameters: object) -> "pandas.DataFrame":
        """As `query`, but a frame, in which event types and relations have their short names."""
        return frames.to_pandas(self._answer_table(query, parameters))

    def query_to_polars(self, query: str | Path, /, **parameters: object) -> "polars.DataFrame":
        """As `query_to_pandas`."""
        return frames.to_polars(self._answer_table(query, parameters))

    def _frame(
        self, convert: Callable[[Table], T], name: str, inferred: bool | None, filters: Filters
    ) -> T:
        from ontokit.graph.export.contents import named_table

        with self._folder.exporting():
            view = View(self._folder)
            selection = selection_of(view.ontology, **filters)
            return convert(named_table(view, name, selection, inferred))

    def _answer_table(self, query: str | Path, parameters: Mapping[str, object]) -> Table:
        ontology = current_ontology(self._folder)
        with answer_at_once(self._folder, query, parameters) as (results, _):
            return answer_table(results, ontology)
