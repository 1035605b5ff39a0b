"""Labelled text for new types: records, and sentences with their triggers in brackets."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontokit.corpus import Document, Event, Source, Span, read_corpus
from ontokit.errors import CorpusError
from ontokit.graph.review.lost_types import LostTypes, is_reviewed
from ontokit.ontology import Ontology, type_key

log = logging.getLogger(__name__)

MAX_CHARACTERS = 1_000_000

# Sentences are pasted with their footnote marks and editors' notes, which are no triggers.
_NOTE = re.compile(r"\s*\[(?:[\W\d]*|sic|note \d+|citation needed)\]", re.IGNORECASE)
_MARK = re.compile(r"\[+\s*([^\[\]\s][^\[\]]*?)\s*\]+")


def labelled_types(document: Document) -> set[str]:
    """The keys of the types that a record uses or rejects."""
    names = [event.type for event in document.events] + [name for name, _ in rejections(document)]
    return {type_key(name) for name in names if name}


def exhaustive_types(records: Iterable[Document]) -> set[str]:
    """The keys of the types that the unmarked words of complete records do not have."""
    own = [each for each in records if not is_review(each)]
    if not any(each.complete for each in own):
        return set()
    return set().union(*map(labelled_types, own))


def is_review(document: Document) -> bool:
    """Whether a record holds a reviewer's decisions, and so says nothing of its other words."""
    return isinstance(document.metadata.get("rejected_events"), list) or any(rejections(document))


def rejections(document: Document) -> Iterator[tuple[str, Span | None]]:
    """Each type that a record rejects, and where. With no span, no unmarked word has that type."""
    spans, names = (document.metadata.get(key) for key in ("rejected_events", "rejected"))
    placed = set()
    for each in spans if isinstance(spans, list) else ():
        match each:
            case {"start": int(start), "end": int(end), "type": str(name)} if (
                0 <= start < end <= len(document.text)
            ):
                placed.add(name)
                yield name, (start, end)
            case _:
                raise CorpusError(
                    f'{document.id}: each of "rejected_events" needs a "type", and a "start" and '
                    'an "end" within the text'
                )
    if isinstance(names, list):
        yield from ((x, None) for x in names if x and isinstance(x, str) and x not in placed)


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
