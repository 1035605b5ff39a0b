"""Records and the files that hold them."""

from ontokit.corpus.reading import Source, read_corpus
from ontokit.corpus.records import Document, Event, Relation
from ontokit.corpus.sentences import split_sentences

__all__ = ["Document", "Event", "Relation", "Source", "read_corpus", "split_sentences"]
