"""Tells an event's details from fields that other schemes have under the same names."""

from collections.abc import Callable, Mapping
from typing import Any

from ontokit.corpus.periods import bounds


def _are_arguments(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, Mapping) and each.keys() >= {"role", "start", "end"} for each in value
    )


# For each field, a test of its form, and that form in words.
FORMS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "arguments": (_are_arguments, 'a list of objects with "role", "start" and "end"'),
    "time": (
        lambda value: isinstance(value, str) and bounds(value) is not None,
        'like "2024-05-01", "2024-05", "2024" or "2023/2024"',
    ),
    "time_basis": (lambda value: value in ("stated", "story"), '"stated" or "story"'),
    "place": (
        lambda value: isinstance(value, Mapping) and "name" in value,
        'a name, or an object with a "name"',
    ),
    "cluster": (lambda value: isinstance(value, str), "a string or a number"),
}


def has_other_form(name: str, value: object) -> bool:
    """Whether a field has one of our names, and plainly another form."""
    return name in FORMS and value is not None and not FORMS[name][0](value)


def keep_original(fields: dict[str, Any], name: str, value: object) -> None:
    """Keep a user's value whose `name` ontokit needs, as `original_NAME`."""
    while (name := f"original_{name}") in fields:
        pass
    fields[name] = value
