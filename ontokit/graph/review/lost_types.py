"""A review outlives the ontology that it was made under, so it may name types that have gone."""

import logging
from dataclasses import replace

from ontokit.corpus import Document
from ontokit.errors import OntologyError
from ontokit.ontology import Ontology

log = logging.getLogger(__name__)


def is_reviewed(record: Document) -> bool:
    """Whether a review exported it. In any other record, an unknown type is likely a misprint."""
    return isinstance(record.metadata.get("rejected_events"), list)


class LostTypes:
    """Warns once of each type that `ontology` no longer has as a label."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._lost: set[str] = set()

    def dropped_from(self, record: Document) -> Document:
        """A reviewed record without them. Their triggers stay, as events of no known type."""
        if not is_reviewed(record):
            return record
        events = (replace(x, type=None) if self._is_lost(x.type) else x for x in record.events)
        metadata = dict(record.metadata)
        metadata["rejected_events"] = [
            each
            for each in metadata["rejected_events"]
            if not (isinstance(each, dict) and self._is_lost(each.get("type")))
        ]
        if isinstance(names := metadata.get("rejected"), list):
            metadata["rejected"] = [name for name in names if not self._is_lost(name)]
        return replace(record, events=tuple(events), metadata=metadata)

    def _is_lost(self, name: object) -> bool:
        if isinstance(name, str) and name not in self._lost:
            try:
                self._ontology.mention_type(name)
            except OntologyError:
                self._lost.add(name)
                log.warning("the ontology no longer has the type %s; its review is left out", name)
        return isinstance(name, str) and name in self._lost
