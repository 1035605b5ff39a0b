"""A long document is read in sections, so that memory and waiting do not grow with its length."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ontokit.corpus import Document, Event, Relation, split_sentences

# About 35,000 words. No link leads from one section to another.
SECTION = 200_000


def cut(document: Document) -> Iterator[Document]:
    """The sections, whose texts add up to the document's. Labelled triggers keep it in one."""
    text, start = document.text, 0
    while len(text) - start > SECTION and not document.events:
        ahead = text[start : start + SECTION]
        *_, (last_sentence, _) = (0, 0), *split_sentences(ahead)
        length = last_sentence or ahead.rfind(" ") + 1 or SECTION
        yield Document(document.id, ahead[:length])
        start += length
    yield replace(document, text=text[start:]) if start else document


def join(sections: Sequence[Document]) -> Document:
    """The inverse of `cut`, with the events and links that were found in each section."""
    events: list[Event] = []
    links: list[Relation] = []
    shift = 0
    for section in sections:
        ids = {event.id: f"e{n}" for n, event in enumerate(section.events, len(events) + 1)}
        events += (replace(event.shifted(shift), id=ids[event.id]) for event in section.events)
        links += (replace(x, head=ids[x.head], tail=ids[x.tail]) for x in section.relations)
        shift += len(section.text)
    text = "".join(section.text for section in sections)
    return replace(sections[-1], text=text, events=tuple(events), relations=tuple(links))
