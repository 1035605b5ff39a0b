"""An entity, a place or a period that a user has typed, as one term of a query."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from functools import cache

from ontokit.corpus.dates import iso_date
from ontokit.corpus.periods import bounds
from ontokit.corpus.place_names import meaning_of
from ontokit.errors import QueryError
from ontokit.graph.rdf.iris import GEONAMES
from ontokit.graph.rdf.lines import literal
from ontokit.graph.rdf.terms import parse_term
from ontokit.graph.sparql.words import EDGE
from ontokit.ontology.names import name_key

# An id, alone or in any of the addresses that GeoNames has for it.
_GEONAMES = re.compile(r"<?(?:https?://(?:\w+\.)?geonames\.org/)?([0-9]{1,18})(?:/\S*)?")
_IRI = re.compile(r"<.*>|[\w.-]*:\S+")
# In lower case, these are often other words: US, WHO.
_SHORT_ACRONYM = re.compile(r"(?:[A-Z]\.?){2,3}")
_ACCENTED = (*range(0xC0, 0x500), *range(0x1E00, 0x2000), 0x2018, 0x2019)
_OPEN = ("", "..")


def entity_term(value: str, prefixes: Mapping[str, str]) -> str:
    """An IRI, or else a pattern that finds the name as whole words of a longer one."""
    if _IRI.fullmatch(value):
        return str(parse_term(value, prefixes))
    case = "" if _SHORT_ACRONYM.fullmatch(value) else "(?i)"
    return literal(f"(?:^|{EDGE}){case}{_spellings(value, upper=not case)}(?:{EDGE}|$)")


def place_term(value: str, prefixes: Mapping[str, str]) -> str:
    """An IRI, or else a pattern for the whole name, since Guinea is not Papua New Guinea."""
    if (number := geonames_id(value)) is not None:
        return f"<{GEONAMES}{number}/>"
    if _IRI.fullmatch(value):
        return str(parse_term(value, prefixes))
    names, countries = meaning_of(value)
    spellings = "|".join(map(_spellings, names))
    either = "|".join([*countries, f"(?i:(?:the )?(?:{spellings}))"])
    return literal(f"^(?:{either})$")


def geonames_id(value: str) -> int | None:
    """The id, if that is how a place was given."""
    return int(found[1]) if (found := _GEONAMES.fullmatch(value)) else None


def period_term(value: str) -> str:
    """The string `first/last`."""
    return literal("/".join(period_days(value)))


def period_days(value: str) -> tuple[str, str]:
    """The first and the last day. Either end may be left open."""
    start, slash, end = (part.strip() for part in value.partition("/"))
    try:
        first = date.min if slash and start in _OPEN else iso_date(start)
        last = date.max if slash and end in _OPEN else iso_date(end or start)
    except ValueError:
        first = last = None
    if not (days := bounds(f"{first}/{last}")):
        raise QueryError(
            f"{value!r} is not a period; write 2024, 2024-05 or 2024-05-01, "
            "or an earlier and a later one as 2024-05/2024-08"
        )
    return days


def _spellings(name: str, *, upper: bool = False) -> str:
    """A pattern for the spellings that have the name's `name_key`."""
    if not (key := name_key(name)):
        raise QueryError("the name to look for is empty")
    pieces = []
    for character in key:
        forms = re.escape(character + _accented().get(character, ""))
        if character == " ":
            pieces.append(r"[\s_,.\p{Pd}]+")
        else:
            pieces.append(f"[{forms.upper() if upper else forms}][\u0300-\u036f.]*")
    return f"(?:{''.join(pieces)}|{re.escape(name)})"


@cache
def _accented() -> dict[str, str]:
    """The other forms of each plain letter."""
    forms: dict[str, str] = defaultdict(str)
    for character in map(chr, _ACCENTED):
        forms[name_key(character)] += character
    return dict(forms)
