"""What an export holds, whether it goes to a file or to another library."""

from ontokit.errors import GraphError
from ontokit.graph.derived.closure import Inference
from ontokit.graph.export.events import event_table
from ontokit.graph.export.links import link_table
from ontokit.graph.export.occurrences import occurrence_table
from ontokit.graph.export.table import Table
from ontokit.graph.selection import Selection
from ontokit.graph.view import View


def chosen_inference(view: View, inferred: bool | None) -> Inference | None:
    """By default, that of a closed graph. False also hides correlations and occurrences."""
    view.correlated &= inferred is not False
    view.grouped &= inferred is not False
    return Inference(view) if (view.closed if inferred is None else inferred) else None


def named_table(view: View, name: str, selection: Selection, inferred: bool | None) -> Table:
    """One of the three tables of a fresh view, for the slice that `selection` picks."""
    if name == "occurrences":
        if inferred is False:
            raise GraphError("occurrences are inferred, so they do not go with --no-inferred")
        return occurrence_table(view, selection)
    if name not in ("events", "links"):
        raise GraphError(
            f"there is no table {name!r}; the tables are events, links and occurrences"
        )
    view.select(selection)
    inference = chosen_inference(view, inferred)
    view.show_occurrences()
    view.show_defined_types(inferred=bool(inference))
    return link_table(view, inference) if name == "links" else event_table(view)
