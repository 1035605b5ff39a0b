"""Labelled text for new types: records, and sentences with their triggers in brackets."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontokit.corpus import Document, Event, Source, read_corpus
from ontokit.errors import CorpusError
from ontokit.graph.review.lost_types import LostTypes, is_reviewed
from ontokit.ontology import Ontology, type_key

log = logging.getLogger(__name__)

MAX_CHARACTERS = 1_000_000

# Sentences are pasted with their footnote marks and editors' notes, which are no triggers.
_NOTE = re.compile(r"\s*\[(?:[\W\d]*|sic|note \d+|citation needed)\]", re.IGNORECASE)
_MARK = re.compile(r"\[+\s*([^\[\]\s][^\[\]]*?)\s*\]+")


def labelled_types(document: Document) -> set[str]:
    """The keys of the types that a record uses, or lists under "rejected"."""
    rejected = document.metadata.get("rejected")
    names = [event.type for event in document.events] + (
        rejected if isinstance(rejected, list) else []
    )
    return {type_key(name) for name in names if name and isinstance(name, str)}


def read_labelled(source: Source, ontology: Ontology) -> Iterator[Document]:
    """The records, with the ontology's names for their types."""
    lost = LostTypes(ontology)

    def named(event: Event) -> Event:
        return replace(event, type=event.type and ontology.mention_type(event.type).name)

    def checked(record: Document) -> Document:
        record = lost.dropped_from(record)
        return replace(record, events=tuple(map(named, record.events)))

    return read_corpus(source, check=checked)


def read_examples(source: Source, ontology: Ontology) -> list[Document]:
    """As `read_labelled`, for records that are few and name some type."""
    documents = within_limit(read_labelled(source, ontology))
    if not any(labelled_types(each) or is_reviewed(each) for each in documents):
        raise CorpusError('no record among the examples has an event with a "type"')
    return documents


def within_limit(examples: Iterable[Document]) -> list[Document]:
    """All the examples. Too many are refused before the rest are read."""
    documents, size = [], 0
    for each in examples:
        documents.append(each)
        if (size := size + len(each.text)) > MAX_CHARACTERS:
            raise CorpusError(
                f"the examples have over {MAX_CHARACTERS:,} characters of text; "
                "with that much, `ontokit train` gives a better model"
            )
    return documents


def marked(name: str, examples: list[str]) -> tuple[Document, ...]:
    """The sentences, each with an event wherever it has [brackets]."""
    documents = []
    for example in examples:
        text, events = "", []
        for number, part in enumerate(_MARK.split(_NOTE.sub("", example))):
            if number % 2:
                events.append(Event(f"e{number}", len(text), len(text + part), part, name))
            text += part
        if events:
            documents.append(Document("", text, events=tuple(events), complete=False))
        else:
            log.warning("an example of %s has no trigger in [brackets]: %.60r", name, example)
    return tuple(documents)
