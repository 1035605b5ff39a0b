"""Sorts a user's fields into ours and metadata, as plain JSON values."""

import math
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from ontokit.corpus.limits import MAX_DEPTH, TOO_DEEP
from ontokit.corpus.records import FIELDS
from ontokit.corpus.sources import Corpus, same_name
from ontokit.corpus.streams import SURROGATE

_LABELS = frozenset({"events", "relations", "complete", "exhaustive"})
_CHOSEN = frozenset({"text", "id", "date"})
_DESCRIPTIVE = frozenset({"title", "url"})


def sort_fields(
    record: object, corpus: Corpus, labels: bool, notice: Callable[[str, str], object]
) -> dict[str, Any]:
    """The fields of a `Document` that `record` gives. Raises `ValueError` if one is missing."""
    if not isinstance(record, Mapping):
        raise ValueError('a record must be an object such as {"id": "d1", "text": "..."}')
    rest = {str(key): value for key, value in record.items()}
    texts = _texts(record, corpus, rest, notice)
    has_offsets = labels and isinstance(events := record.get("events"), list) and bool(events)
    fields: dict[str, Any] = {"text": _joined(texts, has_offsets)}
    for name, wanted in ("id", corpus.id_field), ("date", corpus.date_field):
        value = _plain(_look_up(record, wanted, rest)) if wanted else None
        if value is not None:
            fields[name] = value
        elif name == "id" and wanted not in (name, ""):
            raise _missing(record, name, wanted)
    metadata = fields["metadata"] = {}
    for key, value in rest.items():
        name = key.strip().lower()
        ours = name in FIELDS and name not in _CHOSEN and (name == key or name not in rest)
        ours &= not (name in _DESCRIPTIVE and isinstance(value, Mapping | list | bool))
        if ours and name in _LABELS and not labels and isinstance(value, list | tuple | bool):
            continue
        if ours and (labels or name not in _LABELS):
            if (value := _plain(value)) is not None:
                fields[name] = value
        else:
            # Under one of our names, it would take that field's place in an export.
            metadata[f"original_{key}" if key in FIELDS else _plain(key)] = _plain(value)
    return fields


def has_text(record: Mapping[Any, Any], corpus: Corpus) -> bool:
    """Whether a record has one of the text fields at its top level."""
    names = corpus.text_fields(record)
    return any(name in record or any(same_name(key, name) for key in record) for name in names)


def text_of(record: Mapping[Any, Any], corpus: Corpus) -> str:
    """The text that a record's labels count their offsets in."""
    text = _joined(_texts(record, corpus, {}, lambda *_: None), has_offsets=True)
    if not isinstance(text, str):
        raise ValueError("the record's text is not a string")
    return text


def as_text(value: object) -> object:
    """Spreadsheets and data frames turn ids and years into numbers, and 7 into 7.0."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    return value.strip() if isinstance(value, str) else str(value).removesuffix(".0")


def _texts(
    record: Mapping[Any, Any],
    corpus: Corpus,
    rest: dict[str, Any],
    notice: Callable[[str, str], object],
) -> list[Any]:
    """The values of the text fields. Of several, a record needs only one."""
    names, texts = corpus.text_fields(record), []
    for name in names:
        if (value := _plain(_look_up(record, name, rest))) is not None:
            texts.append(value)
        elif not any(same_name(key, name) for key in record):
            notice(f"there is no text in {name!r}", "")
    if not texts:
        raise _missing(record, "text", names[-1])
    return texts


def _joined(texts: list[Any], has_offsets: bool) -> Any:
    """Each text as a paragraph, but for a headline that the next one starts with already."""
    if len(texts) == 1:
        return texts[0]
    if any(isinstance(each, list | dict) for each in texts):
        raise ValueError("each of the text fields must hold a string")
    *earlier, text = [str(each) for each in texts if str(each).strip()] or [""]
    for each in reversed(earlier):
        if each.strip() != text.partition("\n")[0].strip():
            if has_offsets:
                raise ValueError("offsets count in one text, so give --text-field only its field")
            text = f"{each.rstrip()}\n\n{text}"
    return text


def _missing(record: Mapping[Any, Any], name: str, wanted: str) -> ValueError:
    if any(same_name(key, wanted) for key in record):
        return ValueError(f'the record\'s "{wanted}" is empty')
    others = ", ".join(map(repr, record))
    return ValueError(
        f'the record has no "{wanted}"; --{name}-field names another of its fields: '
        f"{others[:300] or 'none'}"
    )


def _look_up(record: Mapping[Any, Any], wanted: str, rest: dict[str, Any]) -> object:
    """A field by name, which then leaves `rest`, or a nested one by a path such as `a.b`."""
    key = wanted if wanted in record else next((k for k in record if same_name(k, wanted)), None)
    if key is not None:
        if str(key).strip().lower() not in _DESCRIPTIVE:  # a URL that is the id is still the URL
            rest.pop(str(key), None)
        return record[key]
    outer, _, inner = wanted.partition(".")
    nested = record.get(outer) if inner else None
    if not isinstance(nested, Mapping):
        return None
    rest[outer] = dict(rest.get(outer, nested))
    return _look_up(nested, inner, rest[outer])


def _plain(value: object, depth: int = 1) -> Any:
    if isinstance(value, str):
        # Half an emoji, left where a text was cut, is no character and cannot be stored.
        return str(value) if value.isascii() else SURROGATE.sub("\ufffd", value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if depth >= MAX_DEPTH:
        raise ValueError(TOO_DEEP)
    if isinstance(value, list | tuple):
        return [_plain(each, depth + 1) for each in value]
    if isinstance(value, Mapping):
        return {_plain(str(key)): _plain(each, depth + 1) for key, each in value.items()}
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes):
        return _plain(value.decode(errors="backslashreplace"))
    return _plain(value.tolist() if hasattr(value, "tolist") else str(value), depth + 1)
