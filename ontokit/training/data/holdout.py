"""Sets some of the training records aside, when there are no others to judge an epoch by."""

import logging
import random
from collections import Counter

from ontokit.corpus import Document

log = logging.getLogger(__name__)

_SHARE = 0.1
_LEAST_EVENTS = 30  # A score on fewer is mostly chance.
_MOST_EVENTS = 2_000


def hold_out(
    sources: list[list[Document]], seed: int
) -> tuple[list[list[Document]], list[list[Document]]]:
    """The sources' training parts and dev parts. Training keeps most of every label's uses."""
    places = [(n, m) for n, source in enumerate(sources) for m in range(len(source))]
    random.Random(seed).shuffle(places)
    labels = {(n, m): _labels(sources[n][m]) for n, m in places}
    total: Counter[str] = Counter()
    for own in labels.values():
        total.update(own)
    events = sum(len(document.events) for source in sources for document in source)
    chosen, size = set(), 0
    taken: Counter[str] = Counter()
    for n, m in places:
        if size >= min(_SHARE * events, _MOST_EVENTS):
            break
        if all(3 * (taken[label] + count) <= total[label] for label, count in labels[n, m].items()):
            chosen.add((n, m))
            taken.update(labels[n, m])
            size += len(sources[n][m].events)
    if size < _LEAST_EVENTS:
        log.info("too few records to hold some out, so no epoch or threshold is chosen by a score")
        return sources, []
    log.info("holding out %d of %d records to choose the epoch by", len(chosen), len(places))
    train, dev = (
        [[d for m, d in enumerate(s) if ((n, m) in chosen) == held] for n, s in enumerate(sources)]
        for held in (False, True)
    )
    return train, dev


def _labels(document: Document) -> Counter[str]:
    types = [event.type for event in document.events if event.type]
    return Counter([*types, *(link.type for link in document.relations)])
