"""Recognises what doccano and Label Studio export, by its fields."""

from typing import Any

import msgspec

from ontokit.corpus.fields import has_text, text_of
from ontokit.corpus.formats import doccano, label_studio
from ontokit.corpus.sources import Corpus


def converted(record: dict[str, Any], corpus: Corpus, labels: bool) -> dict[str, Any]:
    """A tool's record in our form, and any other as it is. Raises `ValueError` for bad labels."""
    try:
        if label_studio.is_task(record) and not has_text(record, corpus):
            names_a_path = any(name.startswith("data.") for name in corpus.text_fields(record))
            fields = dict(record) if names_a_path else label_studio.task_fields(record)
            if labels:
                fields |= label_studio.task_labels(record, text_of(fields, corpus))
            return fields
        if not labels or "events" in record:
            return record
        if field := doccano.span_field(record):
            return doccano.convert(record, field, text_of(record, corpus))
        if spans := label_studio.flat_spans(record):
            return label_studio.convert_flat(record, spans, text_of(record, corpus))
    except msgspec.ValidationError as error:
        raise ValueError(f"its labels cannot be read: {error}".replace("$", "")) from None
    return record
