"""Records and the files that hold them."""

from ontokit.corpus.mentions import Mention, mentions_of
from ontokit.corpus.reading import read_corpus
from ontokit.corpus.records import Argument, Document, Event, Place, Relation, Span
from ontokit.corpus.sentences import split_sentences
from ontokit.corpus.sources import Corpus, Source

__all__ = [
    "Argument",
    "Corpus",
    "Document",
    "Event",
    "Mention",
    "Place",
    "Relation",
    "Source",
    "Span",
    "mentions_of",
    "read_corpus",
    "split_sentences",
]
