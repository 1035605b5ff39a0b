"""A long document is read in sections, so that memory and waiting do not grow with its length."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ontokit.corpus import Document, Event, Relation
from ontokit.corpus.plain_text import PlainText
from ontokit.corpus.sentences import split_plain

# About 35,000 words. No link leads from one section to another.
SECTION = 200_000


def cut(document: Document) -> Iterator[Document]:
    """The sections, whose texts add up to the document's. Labelled triggers keep it in one."""
    start = 0
    for end in () if len(document.text) <= SECTION or document.events else _cuts(document.text):
        yield Document(document.id, document.text[start:end])
        start = end
    yield replace(document, text=document.text[start:]) if start else document


def _cuts(stored: str) -> Iterator[int]:
    """They are chosen among the plain words, so that none is inside a script or a tag."""
    plain, start = PlainText(stored), 0
    while len(plain.text) - start > SECTION:
        ahead = plain.text[start : start + SECTION]
        *_, (last_sentence, _) = (0, 0), *split_plain(ahead)
        start += last_sentence or ahead.rfind(" ") + 1 or SECTION
        yield plain.stored_span((start, start + 1))[0]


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
