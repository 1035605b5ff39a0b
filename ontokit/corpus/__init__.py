"""Records and the files that hold them."""

from ontokit.corpus.reading import read_corpus
from ontokit.corpus.records import Document, Event, Relation
from ontokit.corpus.sentences import split_sentences
from ontokit.corpus.sources import Corpus, Source

__all__ = ["Corpus", "Document", "Event", "Relation", "Source", "read_corpus", "split_sentences"]
