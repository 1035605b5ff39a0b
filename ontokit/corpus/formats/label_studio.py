"""Label Studio's exports of labelled text: JSON, and the flat JSON-MIN, CSV and TSV."""

import json
import re
from typing import Any

import msgspec

from ontokit.corpus.formats.annotations import Arrow, Mark, as_labels

_UNLABELLED = "unlabelled"  # the relation of an arrow that has no label
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")


class _Span(msgspec.Struct):
    start: int
    end: int
    labels: list[str]
    text: str | None = None


class _Result(msgspec.Struct):
    type: str
    id: str = ""
    from_name: str = ""
    value: dict[str, Any] = {}
    from_id: str = ""
    to_id: str = ""
    direction: str = "right"
    labels: list[str] | None = None


class _Annotation(msgspec.Struct):
    result: list[_Result]
    was_cancelled: bool = False
    ground_truth: bool = False
    updated_at: str | None = None


def is_task(record: dict[str, Any]) -> bool:
    """Whether this is a task of the JSON export, whose own fields are under `data`."""
    return isinstance(record.get("data"), dict) and isinstance(_annotations(record), list)


def task_fields(task: dict[str, Any]) -> dict[str, Any]:
    """The fields that were imported. The task's number is the id of a text that had none."""
    return {"id": task.get("id"), **task["data"]}


def task_labels(task: dict[str, Any], text: str) -> dict[str, Any]:
    """Of several annotations, the ground truth or else the latest. Predictions are no labels."""
    annotations = msgspec.convert(_annotations(task), list[_Annotation])
    if not (done := [each for each in annotations if not each.was_cancelled]):
        return {"complete": False}
    results = max(reversed(done), key=lambda a: (a.ground_truth, a.updated_at or "")).result
    realis = {
        each.id: str(choice).lower()
        for each in results
        if each.from_name.lower() == "realis"
        for choice in each.value.get("choices", ())
    }
    marks, arrows = [], []
    for number, each in enumerate(results, 1):
        if "labels" in each.value:
            marks += _marks(each.id or f"e{number}", each.value, realis.get(each.id))
        elif each.from_id:
            arrows += _arrows(each)
    # Further choices about a span come with its id.
    read = {each.id for each in marks}
    for each in results:
        if "start" in each.value and "labels" not in each.value and each.id not in read:
            raise ValueError(f"only <Labels> on <Text> can be read, and this has {each.type!r}")
    return as_labels(text, marks, arrows)


def flat_spans(record: dict[str, Any]) -> dict[str, list[Any]]:
    """The fields of a flat export that hold spans. In a table they are JSON in a cell."""
    found = {}
    for name, value in record.items():
        if isinstance(value, str) and _LIST_OF_OBJECTS.match(value):
            value = _parsed(name, value)
        first = value[0] if isinstance(value, list) and value else None
        if isinstance(first, dict) and first.keys() >= {"start", "end", "labels"}:
            found[name] = value
    return found


def convert_flat(record: dict[str, Any], spans: dict[str, list[Any]], text: str) -> dict[str, Any]:
    """`record` with its `flat_spans` as events. These exports have no relations."""
    values = enumerate((each for own in spans.values() for each in own), 1)
    marks = [mark for number, each in values for mark in _marks(f"e{number}", each)]
    rest = {name: value for name, value in record.items() if name not in spans}
    return rest | as_labels(text, marks, [])


def _parsed(name: str, cell: str) -> object:
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        # Kept as metadata, it would leave a labelled text without its events.
        if '"start"' in cell and '"labels"' in cell:
            raise ValueError(f"the labels in {name!r} are cut short, or are not JSON") from None
        return cell


def _annotations(task: dict[str, Any]) -> object:
    return task.get("annotations", task.get("completions"))  # The second is from before 1.0.


def _marks(name: str, value: object, realis: str | None = None) -> list[Mark]:
    span = msgspec.convert(value, _Span, strict=False)
    labels = span.labels or [""]
    return [Mark(name, span.start, span.end, label, span.text, realis) for label in labels]


def _arrows(relation: _Result) -> list[Arrow]:
    forward, backward = (relation.from_id, relation.to_id), (relation.to_id, relation.from_id)
    ends = {"left": [backward], "bi": [forward, backward]}.get(relation.direction, [forward])
    return [Arrow(*pair, label) for pair in ends for label in relation.labels or [_UNLABELLED]]
