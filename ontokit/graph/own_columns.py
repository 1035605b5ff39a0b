"""A document's own columns, such as `outlet`, as plain values for tables and for RDF."""

import json
import math
from collections.abc import Iterable

Scalar = str | int | float | bool

# More than this many are data of their own, such as an embedding, and stay one value.
MOST_VALUES = 100


def values_of(value: object) -> list[Scalar]:
    """No value if it is unknown, and several for a list of plain ones. The rest becomes JSON."""
    if isinstance(value, list) and len(value) <= MOST_VALUES and _are_plain(value):
        return [each for item in value for each in values_of(item)]
    if value in (None, "", {}) or (isinstance(value, float) and not math.isfinite(value)):
        return []
    if isinstance(value, int) and abs(value) >= 2**63:
        return [str(value)]  # Such as a hash. Neither Oxigraph nor owlready2 takes it for a number.
    return [value if isinstance(value, Scalar) else as_text(value)]


def as_text(value: object) -> str:
    """A string as it is, and anything else as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _are_plain(items: Iterable[object]) -> bool:
    return not any(isinstance(item, list | dict) for item in items)
