"""Adds the user's records and RDF to a graph, and decides what they may replace."""
