"""Recognises JSON records that are not in our own form, by their fields."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ontokit.corpus.fields import has_text
from ontokit.corpus.formats.label_studio import is_task
from ontokit.corpus.formats.labelling_tools import converted
from ontokit.corpus.sources import Corpus, RawRecord


def unpack(
    records: Iterable[RawRecord], corpus: Corpus, labels: bool, path: Path | None = None
) -> Iterator[RawRecord]:
    """`records`, with those of other corpora and tools converted, and any wrapper taken off."""
    instances = None
    for found in records:
        record = found.record
        if not isinstance(record, dict):
            yield found
            continue
        if has_text(record, corpus):
            yield _with_our_labels(found.place, record, corpus, labels)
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
        elif (
            not is_task(record)
            and len(lists := [k for k, v in record.items() if _are_records(v, corpus)]) == 1
        ):
            for number, inner in enumerate(record[lists[0]], 1):
                place = f"{found.place}, {lists[0]!r} item {number}"
                yield _with_our_labels(place, inner, corpus, labels)
        else:
            yield _with_our_labels(found.place, record, corpus, labels)
    if instances:
        yield from instances.documents(path)


def _with_our_labels(place: str, record: object, corpus: Corpus, labels: bool) -> RawRecord:
    try:
        ours = converted(record, corpus, labels) if isinstance(record, dict) else record
    except ValueError as error:
        return RawRecord(place, error)
    return RawRecord(place, ours)


def _are_records(value: object, corpus: Corpus) -> bool:
    """As in `{"articles": [{"text": ...}]}`, which is how services answer."""
    return isinstance(value, list) and any(
        isinstance(each, dict) and has_text(each, corpus) for each in value
    )
