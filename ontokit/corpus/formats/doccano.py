"""doccano's JSONL exports of sequence labelling, with or without relations."""

from typing import Any

import msgspec

from ontokit.corpus.formats.annotations import Arrow, Mark, as_labels


class _Entity(msgspec.Struct):
    start_offset: int
    end_offset: int
    label: str
    id: int | str | None = None


class _Relation(msgspec.Struct):
    from_id: int | str
    to_id: int | str
    type: str


_SPANS = list[_Entity | tuple[int, int, str]]


def span_field(record: dict[str, Any]) -> str | None:
    """The field that holds doccano's spans, whose name depends on the project and the version."""
    for name in ("label", "labels", "entities", "annotations"):
        if isinstance(spans := record.get(name), list) and any(map(_is_span, spans)):
            return name
    return None


def convert(record: dict[str, Any], field: str, text: str) -> dict[str, Any]:
    """`record` with the spans in `field` as events."""
    marks = []
    for number, span in enumerate(msgspec.convert(record[field], _SPANS, strict=False), 1):
        entity = span if isinstance(span, _Entity) else _Entity(*span)
        name = f"e{number}" if entity.id is None else str(entity.id)
        marks.append(Mark(name, entity.start_offset, entity.end_offset, entity.label))
    relations = msgspec.convert(record.get("relations") or [], list[_Relation], strict=False)
    arrows = (Arrow(str(each.from_id), str(each.to_id), each.type) for each in relations)
    rest = {name: value for name, value in record.items() if name != field}
    return rest | as_labels(text, marks, arrows)


def _is_span(span: object) -> bool:
    match span:
        case {"start_offset": _, "end_offset": _, "label": _}:
            return True
        case [int() | float(), int() | float(), str()]:
            return True
    return False
