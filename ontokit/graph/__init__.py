"""The graph: its folder, its RDF, queries and exports."""

from ontokit.graph.event_graph import EventGraph
from ontokit.graph.queries import named_queries
from ontokit.graph.results import write_results

__all__ = ["EventGraph", "named_queries", "write_results"]
