"""`Event.cluster`, which holds either the user's own name for a cluster or an occurrence's IRI.

An own name is a label, and binds the grouping. An IRI is an inference, and never does.
"""

from collections.abc import Mapping
from dataclasses import replace

from ontokit.corpus import Document, Event
from ontokit.graph.rdf.iris import OCCURRENCE, mention_iri

# Where an own name is kept while `cluster` has the occurrence.
OWN_CLUSTER = "own_cluster"


def own_cluster(event: Event) -> str | None:
    """The name of the cluster that the user has put `event` in, if any."""
    if not _is_inferred(event):
        return event.cluster
    own = (event.extra or {}).get(OWN_CLUSTER)
    return own if isinstance(own, str) else None


def with_occurrences(document: Document, occurrences: Mapping[str, str]) -> Document:
    """`document` with each event's occurrence as its cluster, given those of the mentions."""

    def named(event: Event) -> Event:
        own = own_cluster(event)
        extra = {**(event.extra or {}), OWN_CLUSTER: own} if own else event.extra
        return replace(event, cluster=occurrences[mention_iri(document.id, event)], extra=extra)

    return replace(document, events=tuple(map(named, document.events)))


def without_occurrences(record: Document, stored: Document) -> Document:
    """A record that came from an export, as it was before `with_occurrences`.

    Otherwise it would differ from the `stored` document, and take its place as a label.
    """
    before = {(event.id, event.start, event.end): event for event in stored.events}

    def restored(event: Event) -> Event:
        if not _is_inferred(event):
            return event
        own, old = own_cluster(event), before.get((event.id, event.start, event.end))
        if old and _is_inferred(old) and own == own_cluster(old):
            return replace(event, cluster=old.cluster)
        extra = {name: value for name, value in (event.extra or {}).items() if name != OWN_CLUSTER}
        own = own or (own_cluster(old) if old else None)
        return replace(event, cluster=own, extra=extra or None)

    if not any(map(_is_inferred, record.events)):
        return record
    return replace(record, events=tuple(map(restored, record.events)))


def _is_inferred(event: Event) -> bool:
    return event.cluster is not None and event.cluster.startswith(OCCURRENCE)
