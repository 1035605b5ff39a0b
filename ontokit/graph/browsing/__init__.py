"""A graph as people look through it: searches, documents, links between types and proofs."""

from ontokit.graph.browsing.browser import Browser
from ontokit.graph.browsing.reading import ShownMention, read_text
from ontokit.graph.browsing.search import Filter

__all__ = ["Browser", "Filter", "ShownMention", "read_text"]
