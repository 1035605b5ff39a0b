"""Says in words what two joined mentions have in common."""

from collections.abc import Iterator

import numpy as np

from ontokit.coreference.arrays import cosines
from ontokit.coreference.circumstances import days, gap
from ontokit.coreference.decisions import Step
from ontokit.coreference.summaries import Key, head_of, sentences_of
from ontokit.coreference.words import WORD, meanings, term
from ontokit.corpus import Document, Event, mentions_of
from ontokit.corpus.records import AGENT, PATIENT

_CLOSE, _SHOWN = 0.4, 5
_AROUND = 4000  # characters on each side of a trigger


def explain(step: Step, first: Document, second: Document) -> list[str]:
    """Short phrases on a step, given the documents of its two mentions."""
    if step.reason == "decision":
        return ["a user said that they are one"]
    if step.reason == "copy":
        return ["one text is a copy of the other, and has the same sentence"]
    ours, theirs = _event(first, step.first), _event(second, step.second)
    phrases = list(_agreements(ours, theirs))
    spans = [next(sentences_of(d.text, [e])) for d, e in ((first, ours), (second, theirs))]
    if first.id == second.id and spans[0] == spans[1]:
        return [*phrases, "the same sentence"]
    sentences = first.text[slice(*spans[0])], second.text[slice(*spans[1])]
    if near := _shared(*sentences, but=[ours.trigger]):
        phrases.append(f"both sentences have {', '.join(near)}")
    if first.id == second.id:
        return [*phrases, "the same document"]
    our_text, their_text = (
        document.text[max(event.start - _AROUND, 0) : event.end + _AROUND]
        for document, event in ((first, ours), (second, theirs))
    )
    if wider := _shared(our_text, their_text, but=[ours.trigger, *near]):
        phrases.append(f"both documents have {', '.join(wider)}")
    if (one := days(first.date)) and (other := days(second.date)):
        apart = gap(one, other)
        lapse = f"{apart} days apart" if apart > 1 else "a day apart"
        phrases.append(f"reported {lapse if apart else 'at the same date'}")
    return phrases


def _event(document: Document, key: Key) -> Event:
    return mentions_of(e for e in document.events if (e.start, e.end) == key[1:])[key[1:]].merged


def _agreements(ours: Event, theirs: Event) -> Iterator[str]:
    heads = [head_of(ours.trigger), head_of(theirs.trigger)]
    if heads[0] == heads[1]:
        yield "the same trigger word"
    elif cosines(meanings(heads), np.array([0]), np.array([1]))[0] >= _CLOSE:
        yield "triggers of like meaning"
    if ours.type and ours.type == theirs.type:
        yield f"the same type, {ours.type}"
    for role in AGENT, PATIENT:
        first, second = (
            " ".join(each.text for each in event.arguments or () if each.role == role)
            for event in (ours, theirs)
        )
        if shared := _shared(first, second, but=[]):
            yield f"both {role}s have {', '.join(shared)}"
    counts = [
        {each.count for each in event.arguments or () if each.role == PATIENT and each.count}
        for event in (ours, theirs)
    ]
    if same := counts[0] & counts[1]:
        yield f"the same count, {max(same):,}"
    if ours.place and theirs.place and ours.place.name == theirs.place.name:
        yield f"the same place, {ours.place.name}"
    if ours.time and ours.time == theirs.time:
        yield f"the same date, {ours.time}"


def _shared(first: str, second: str, but: list[str]) -> list[str]:
    """The rarest words of `first` that `second` has too, names before the rest."""
    theirs = {term(word) for word in WORD.findall(second)} - set(map(term, but))
    shared = {own: word for word in WORD.findall(first) if (own := term(word)) and own in theirs}
    best = sorted(shared, key=lambda own: (not own.is_name, -own.weight))[:_SHOWN]
    return [word for own, word in shared.items() if own in best]
