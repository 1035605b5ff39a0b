"""The values that literals stand for: `1`, `01` and `1.0` are one number (OWL 2, section 4)."""

import re
import struct
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode

from ontokit.ontology.vocabulary import OWL, RDF, XSD

# The least and the greatest value of each type of integer.
INTEGERS: dict[NamedNode, tuple[float, float]] = {
    XSD.integer: (-inf, inf),
    XSD.nonNegativeInteger: (0, inf),
    XSD.positiveInteger: (1, inf),
    XSD.nonPositiveInteger: (-inf, 0),
    XSD.negativeInteger: (-inf, -1),
}
for _name, _bits in ("Byte", 8), ("Short", 16), ("Int", 32), ("Long", 64):
    INTEGERS[XSD[_name.lower()]] = -(2 ** (_bits - 1)), 2 ** (_bits - 1) - 1
    INTEGERS[XSD[f"unsigned{_name}"]] = 0, 2**_bits - 1

NUMBER, TEXT, TIME = "number", "text", "time"
# The value space of each known datatype. No value is in two.
SPACES = {
    **dict.fromkeys([*INTEGERS, XSD.decimal, OWL.rational, OWL.real], NUMBER),
    **dict.fromkeys([XSD.string, XSD.normalizedString, XSD.token, XSD.language], TEXT),
    **dict.fromkeys([XSD.Name, XSD.NCName, XSD.NMTOKEN, RDF.langString, RDF.PlainLiteral], TEXT),
    **dict.fromkeys([XSD.dateTime, XSD.dateTimeStamp, XSD.date, XSD.gYearMonth, XSD.gYear], TIME),
    **{XSD[name]: name for name in ("double", "float", "boolean", "anyURI", "hexBinary")},
}

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)"
_FLOATING = rf"{_DECIMAL}(?:[eE][+-]?\d+)?|[+-]?INF|NaN"
_TIME = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T([\d:.]+))?)?)?(Z|[+-]\d\d:\d\d)?", re.ASCII)
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


class Value(NamedTuple):
    """A data value. A day, a month or a year lasts from its `first` moment to its `last`."""

    space: str
    first: Any
    last: Any = None
    language: str | None = None


@lru_cache(maxsize=2**16)
def value_of(literal: Literal) -> Value | None:
    """What a literal stands for. None if its datatype is unknown or its text does not fit it."""
    space, text = SPACES.get(literal.datatype), literal.value.strip()
    try:
        if space == TEXT and literal.datatype != RDF.PlainLiteral:
            return Value(space, literal.value, language=literal.language)
        if space == NUMBER and re.fullmatch(_DECIMAL, text, re.ASCII):
            return Value(space, Decimal(text))
        if space in ("double", "float") and re.fullmatch(_FLOATING, text, re.ASCII):
            # Kept as text, since OWL tells 0.0 from -0.0 and takes NaN for itself.
            return Value(space, repr(rounded(float(text), space)))
        if space == TIME and (parts := _TIME.fullmatch(text)):
            return Value(space, *_span(*parts.groups()))
        if space == "boolean":
            return Value(space, _TRUTH[text])
        if space in ("anyURI", "hexBinary"):
            return Value(space, text if space == "anyURI" else text.upper())
    except (ValueError, KeyError, OverflowError):
        pass
    return None


def same_value(one: object, other: object) -> bool:
    """Whether two terms are one, or are literals with one value."""
    if one == other or not (isinstance(one, Literal) and isinstance(other, Literal)):
        return one == other
    return (value := value_of(one)) is not None and value == value_of(other)


def rounded(number: float, space: str) -> float:
    """The nearest number that `xsd:float` or `xsd:double` has."""
    return float(struct.unpack("f", struct.pack("f", number))[0]) if space == "float" else number


def _span(year: str, month: str, day: str, clock: str, zone: str) -> tuple[datetime, datetime]:
    """The first and the last moment of a time. Without a zone it is taken as UTC."""
    text = f"{year}-{month or '01'}-{day or '01'}T{clock or '00:00'}{zone or 'Z'}"
    first = datetime.fromisoformat(text)
    if clock:
        return first.astimezone(UTC), first.astimezone(UTC)
    following = first + timedelta(days=1 if day else 31 if month else 366)
    return first, (following if day else following.replace(day=1)) - timedelta(microseconds=1)
