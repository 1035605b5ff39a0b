"""Recognises JSON records that are not in our own form, by their fields."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ontokit.corpus.sources import Corpus, RawRecord, same_name


def unpack(
    records: Iterable[RawRecord], corpus: Corpus, labels: bool, path: Path | None = None
) -> Iterator[RawRecord]:
    """`records`, with those of MAVEN and OntoEvent converted and any wrapper taken off."""
    instances = None
    for found in records:
        record = found.record
        if not isinstance(record, dict) or _has_text(record, corpus):
            yield found
            continue
        from ontokit.corpus.formats import maven, ontoevent

        if maven.is_maven(record):
            try:
                yield RawRecord(found.place, maven.convert(record, labels))
            except ValueError as error:
                yield RawRecord(found.place, error)
        elif ontoevent.has_instances(record):
            instances = instances or ontoevent.Instances(labels)
            yield from instances.add(found.place, record)
        elif len(lists := [k for k, v in record.items() if _are_records(v, corpus)]) == 1:
            for number, inner in enumerate(record[lists[0]], 1):
                yield RawRecord(f"{found.place}, {lists[0]!r} item {number}", inner)
        else:
            yield found
    if instances:
        yield from instances.documents(path)


def _has_text(record: dict[Any, Any], corpus: Corpus) -> bool:
    wanted = corpus.text_field
    return wanted in record or any(same_name(key, wanted) for key in record)


def _are_records(value: object, corpus: Corpus) -> bool:
    """As in `{"articles": [{"text": ...}]}`, which is how services answer."""
    return isinstance(value, list) and any(
        isinstance(each, dict) and _has_text(each, corpus) for each in value
    )
