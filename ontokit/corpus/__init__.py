"""Records and the files that hold them."""

from ontokit.corpus.records import Document, Event, Relation

__all__ = ["Document", "Event", "Relation"]
