"""Merges a record into the stored version of the same text, keeping what the record omits."""

from dataclasses import replace
from itertools import chain, count

from ontokit.corpus import Document, Event, Relation, mentions_of


def with_heading(old: Document, new: Document) -> Document:
    """The labels of `old`, with the date, title, URL and metadata of both. Those of `new` win."""
    return replace(
        old,
        date=new.date or old.date,
        title=new.title or old.title,
        url=new.url or old.url,
        metadata={**old.metadata, **new.metadata},
    )


def with_labels(old: Document, new: Document, *, same_file: bool) -> Document:
    """`old` with the labels of `new`, a partly labelled record.

    A label takes the place of a model's event that it overlaps. It takes the place of another
    label only if it comes from the same file, which means that the user has corrected it.
    """
    events = {event.id: event for event in old.events}
    ids: dict[str, str] = {}  # What each event of `new` is called in the result.
    on_span = {span: list(mention.events) for span, mention in mentions_of(old.events).items()}
    unmatched = []
    for label in new.events:
        rivals = on_span.get((label.start, label.end), [])
        if twin := next((each for each in rivals if _agree(each, label)), None):
            rivals.remove(twin)
            ids[label.id] = twin.id
            events[twin.id] = _filled(label, twin)
        else:
            unmatched.append(label)
    outvoted = {
        event.id: event
        for event in chain.from_iterable(on_span.values())
        for label in unmatched
        if event.start < label.end
        and label.start < event.end
        and (same_file or (label.confidence is None and event.confidence is not None))
    }
    for name in outvoted:
        del events[name]
    for label in unmatched:
        # A label that only changes a span's type inherits its id, links and details.
        heirs = (e.id for e in outvoted.values() if (e.start, e.end) == (label.start, label.end))
        names = (f"{label.id}-{n}" if n > 1 else label.id for n in count(1))
        free = (each for each in names if each not in outvoted)
        name = next(each for each in chain(heirs, free) if each not in events)
        heir = label.completed_by(outvoted[name]) if name in outvoted else label
        ids[label.id], events[name] = name, replace(heir, id=name)
    return replace(
        with_heading(old, new),
        events=tuple(sorted(events.values(), key=lambda event: (event.start, event.end))),
        relations=_links(old, new, ids, set(events)),
        # Nobody has judged the links between an added event and the others.
        exhaustive=() if unmatched else old.exhaustive,
        source=new.source,
    )


def _agree(event: Event, label: Event) -> bool:
    return event.type == label.type or None in (event.type, label.type)


def _filled(new: Event, old: Event) -> Event:
    """`new`, with whatever it leaves unlabelled taken from `old`."""
    known = {name: getattr(new, name) for name in Event.__slots__}
    stated = {name: value for name, value in known.items() if value is not None}
    if new.type:  # A type without a confidence is a label, and no longer the model's guess.
        stated["confidence"] = new.confidence
    if new.time:
        stated["time_basis"] = new.time_basis
    guesses = {each for each in old.arguments or () if each.confidence is not None}
    if new.arguments and guesses.issuperset(new.arguments):
        del stated["arguments"]  # A slice repeats some of the model's, and denies none.
    extra = {**(old.extra or {}), **(new.extra or {})}
    stated |= {"id": old.id, "extra": extra or None}
    return replace(old, **stated)


def _links(
    old: Document, new: Document, ids: dict[str, str], events: set[str]
) -> tuple[Relation, ...]:
    """The links of both. What `new` says of a pair replaces what `old` said, unless it agrees."""
    given = [replace(link, head=ids[link.head], tail=ids[link.tail]) for link in new.relations]
    known = set(old.relations)
    changed = [link for link in given if link not in known]
    pairs = {frozenset((link.head, link.tail)) for link in changed}
    repeated = set(given)
    kept = (
        link
        for link in old.relations
        if {link.head, link.tail} <= events
        and (link in repeated or frozenset((link.head, link.tail)) not in pairs)
    )
    return (*kept, *changed)
