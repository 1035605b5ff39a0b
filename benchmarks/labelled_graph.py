"""Makes a large graph without a model, from MAVEN's labelled sentences."""

import random
from dataclasses import replace
from itertools import pairwise

from ontokit import Ontology
from ontokit.corpus import Document, Relation

SENTENCES = 12
BATCH = 250
LINKS = ("before", "before", "after", "equal", "cause", None, None, None)


def make_document(number, sentences):
    """Random labelled sentences, with a made-up date, confidences and links between neighbours."""
    rng = random.Random(number)
    text, events = "", []
    for sentence in rng.sample(sentences, SENTENCES):
        start = len(text)
        # The number makes each sentence new, so that the index cannot profit from repeats.
        text += f"{sentence.text} [{number}] "
        for event in sentence.events:
            place = {"start": start + event.start, "end": start + event.end}
            labels = {"realis": "actual", "confidence": round(rng.uniform(0.3, 1), 3)}
            span = (start, len(text) - 1)
            events.append(replace(event, id=f"e{len(events)}", sentence=span, **place, **labels))
    links = [
        Relation(head.id, tail.id, name, round(rng.uniform(0.5, 1), 3))
        for head, tail in pairwise(events)
        if (name := rng.choice(LINKS))
    ]
    date = f"{rng.randint(2020, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    return Document(f"d{number}", text, date, events=tuple(events), relations=tuple(links))


def write(graph, numbers, sentences):
    """Add documents as `populate` does."""
    with graph.writer(Ontology.load("maven"), "benchmark") as writer:
        for first in range(0, len(numbers), BATCH):
            writer.add(make_document(n, sentences) for n in numbers[first : first + BATCH])
