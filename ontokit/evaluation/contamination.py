"""Warns when a score would credit the records with what a model had seen before."""

import logging
from collections.abc import Iterable, Sequence

from ontokit.corpus import Document
from ontokit.model.config import Config

log = logging.getLogger(__name__)

_NAMES_SHOWN = 3


def warn_of_known_types(served: Config, records: Iterable[Document], teachers: str) -> None:
    """`served` has its columns named for the records' ontology. `teachers` is what teaches it."""
    labelled = sorted({event.type for each in records for event in each.events if event.type})
    if known := list(served.columns_of(labelled)):
        log.warning(
            "the model has already learned %d of the %d labelled types (%s), so their scores do "
            "not measure what %s teach; a few-shot test must start from a fresh encoder, as "
            "`train --paper` and `train --encoder` do",
            len(known),
            len(labelled),
            ", ".join(known[:_NAMES_SHOWN]) + (", ..." if len(known) > _NAMES_SHOWN else ""),
            teachers,
        )


def warn_of_shared_text(train: Iterable[Document], dev: Sequence[Document]) -> None:
    seen = {each.text for each in train}
    if shared := sum(each.text in seen for each in dev):
        log.warning(
            "%d of the %d dev records have the text of a training record, so dev scores too high",
            shared,
            len(dev),
        )
