"""The graph: its folder, its RDF, queries and exports."""

from ontokit.graph.event_graph import EventGraph

__all__ = ["EventGraph"]
