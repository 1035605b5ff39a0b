"""Checks an event's arguments, time, place and cluster.

Other schemes use the same names for other things, such as a clock time. A field that is plainly
not in our form is no fault: it is kept among the user's own fields.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from ontokit.corpus.dates import iso_date
from ontokit.corpus.fields import as_text
from ontokit.corpus.forms import FORMS, has_other_form, keep_original
from ontokit.corpus.periods import bounds
from ontokit.corpus.records import KINDS, ORGANISATION, Argument, Event, Place, nested
from ontokit.corpus.spans import checked_words

T = TypeVar("T")

# Is told what was set aside, and why.
Notice = Callable[[str, str], object]

_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_MOMENT = re.compile(rf"({_DAY.pattern})[T ][0-9]{{2}}:[0-9:.]+ ?(Z|UTC|[+-][0-9:]+)?")
_THREE_PARTS = re.compile(r"\w+[ ./,-]+\w+[ ./,-]+\w+")
_ENTITY_ID = re.compile(r"\S*\d\S*")
_LARGEST = 2**63 - 1
_ARGUMENT_FIELDS = frozenset(Argument.__slots__) - {"extra"}
_PLACE_FIELDS = frozenset(Place.__slots__)


class _Foreign(Exception):
    """A field is almost in our form, and so cannot keep its name. `usable` is what it gives us."""

    def __init__(self, why: object, usable: object = None) -> None:
        self.why, self.usable = str(why), usable


def with_details(event: Event, written: Mapping[str, Any], text: str, notice: Notice) -> Event:
    """`event` with the details that its record has. Raises `ValueError` for a faulty one."""
    readers: dict[str, Callable[[Any], object]] = {
        "arguments": lambda value: _arguments(value, text),
        "place": _place,
    }
    details: dict[str, Any] = {}
    extra = dict(event.extra or {})
    for name, (_, form) in FORMS.items():
        if (value := written.get(name)) is None or (isinstance(value, str) and not value.strip()):
            continue
        try:
            ours = _in_our_form(name, value)
            if has_other_form(name, ours):
                extra[name] = value
                notice(_unused(name), f"it is not {form}")
            else:
                details[name] = readers[name](ours) if name in readers else ours
        except _Foreign as foreign:
            details[name] = foreign.usable
            keep_original(extra, name, value)
            if foreign.usable is None:
                notice(_unused(name), f"{foreign.why}; it is now original_{name}")
    return replace(event, **details, extra=extra or None)


def _unused(name: str) -> str:
    return f'an event\'s "{name}" is kept, but not used'


def _in_our_form(name: str, value: object) -> object:
    if name == "cluster":
        return as_text(value)
    if not isinstance(value, str):
        return value
    if name == "time":
        return _time(value.strip())
    return {"name": value.strip()} if name == "place" else value


def _time(time: str) -> str:
    if bounds(time):
        return time
    if (moment := _MOMENT.fullmatch(time)) and bounds(moment[1]):
        raise _Foreign("it has a time of day", moment[1])
    parts = time.split("/")
    if len(parts) == 2 and all(map(bounds, parts)):
        raise ValueError(f"the time {time!r} ends before it begins")
    if len(parts) <= 2 and all(map(_DAY.fullmatch, parts)):
        raise ValueError(f"the time {time!r} has a day that is not in the calendar")
    with suppress(ValueError):
        if _THREE_PARTS.fullmatch(time) and _DAY.fullmatch(day := iso_date(time) or ""):
            raise _Foreign("it is a day in another spelling", day)
    return time


def _place(value: Mapping[str, Any]) -> Place:
    fields = _without_nulls(value)
    is_ours = _has_only_place_fields(fields)
    try:
        place = _checked_place(_converted(fields, Place))
    except ValueError as error:
        raise (ValueError(f"its place: {error}") if is_ours else _Foreign(error)) from None
    if not is_ours:
        raise _Foreign("it has fields of its own", place)
    return place


def _has_only_place_fields(value: Mapping[str, Any]) -> bool:
    """A country's name, where we have its code, shows another scheme too."""
    country, around = value.get("country"), value.get("within") or []
    if not value.keys() <= _PLACE_FIELDS or (isinstance(country, str) and len(country) != 2):
        return False
    return isinstance(around, list) and all(
        isinstance(each, Mapping) and _has_only_place_fields(each) for each in around
    )


def _checked_place(place: Place) -> Place:
    if not place.name.strip():
        raise ValueError("the name is empty")
    if place.geonames is not None and not 0 < place.geonames <= _LARGEST:
        raise ValueError(f"{place.geonames} is no GeoNames id")
    if (place.lat is None) != (place.lon is None):
        raise ValueError('"lat" and "lon" must come together')
    if not (abs(place.lat or 0) <= 90 and abs(place.lon or 0) <= 180):
        raise ValueError('"lat" must be from -90 to 90, and "lon" from -180 to 180')
    code = place.country and re.fullmatch("[A-Za-z]{2}", place.country)
    if place.country and len(place.country) == 2 and not code:
        raise ValueError(f"{place.country!r} is no country's code")
    within = tuple(map(_checked_place, place.within))
    return replace(place, country=code[0].upper() if code else None, within=within)


def _arguments(value: list[Mapping[str, Any]], text: str) -> tuple[Argument, ...]:
    arguments = []
    for number, each in enumerate(value, 1):
        try:
            arguments.append(_argument(each, text))
        except ValueError as error:
            # Beside fields that we do not know, offsets may well count tokens.
            is_ours = each.keys() <= _ARGUMENT_FIELDS
            raise (ValueError if is_ours else _Foreign)(f"argument {number}: {error}") from None
    return tuple(arguments)


def _argument(written: Mapping[str, Any], text: str) -> Argument:
    fields = _without_nulls(written)
    entity, kind = fields.pop("entity", ""), fields.pop("kind", "")
    # An id such as "E12" is no name: it would join the entities of unrelated documents.
    if not isinstance(entity, str) or (_ENTITY_ID.fullmatch(entity) and entity not in text):
        keep_original(fields, "entity", entity)
    elif entity.strip():
        fields["entity"] = entity.strip()
    if (spelt := str(kind).lower().replace("organization", ORGANISATION)) in KINDS:
        fields["kind"] = spelt
    elif spelt:
        keep_original(fields, "kind", kind)
    argument = _converted(nested(Argument, fields), Argument)
    if not argument.role.strip():
        raise ValueError("the role is empty")
    if not 0 <= (argument.count or 0) <= _LARGEST:
        raise ValueError(f"{argument.count} is no count")
    if not 0 <= (argument.confidence or 0) <= 1:
        raise ValueError("a confidence must be between 0 and 1")
    words = checked_words(text, (argument.start, argument.end), argument.text, "text")
    return argument if argument.text else replace(argument, text=words)


def _converted(fields: Mapping[str, Any], kind: type[T]) -> T:
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("$.", "")) from None


def _without_nulls(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Parquet gives every object the fields of all the others, as nulls."""
    return {name: value for name, value in fields.items() if value is not None}
