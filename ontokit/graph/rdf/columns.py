"""A document's own columns as RDF: `doc:d1 column:outlet "The Courier"`.

Their properties are annotations, since OWL 2 DL lets only those have values of any kind.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any

from ontokit.graph.own_columns import MOST_VALUES, Scalar, values_of
from ontokit.graph.rdf.iris import COLUMN
from ontokit.graph.rdf.lines import DOUBLE, INTEGER, literal
from ontokit.ontology.vocabulary import XSD

# RDF/XML writes a property as an XML name, and parsers keep to the letters of XML 1.0's fourth
# edition. These are its unbroken ranges for the commonest scripts.
_LETTERS = "A-Za-zÀ-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΆΈ-ΊΌΎ-ΡΣ-ώЁ-ЌЎ-яё-ќў-џא-תء-غف-يぁ-ゔァ-ヺ一-龥가-힣"
_START = re.compile(f"[_{_LETTERS}]")
_UNFIT = re.compile(f"[^-0-9_ー{_LETTERS}]")
_PLAIN = str.maketrans(" .", "__")  # Oxigraph cannot parse a prefixed name with two dots.
_USE = re.compile(rf"> (<{COLUMN}[^>]+>) \"".encode())


def column_lines(node: str, metadata: Mapping[str, Any]) -> Iterator[str]:
    """A triple for each value. A field inside another goes by its path, such as `source.name`.

    A space or a dot is written `_`, unless two of the columns would then have one name.
    """
    columns = list(_flattened(metadata, ""))
    spellings = Counter(name.translate(_PLAIN) for name, _ in columns)
    for name, value in columns:
        plain = name.translate(_PLAIN)
        predicate = _property(plain if spellings[plain] == 1 else name)
        for term in dict.fromkeys(map(_term, values_of(value))):
            yield f"{node} {predicate} {term} .\n"


def columns_in(triples: bytes) -> Collection[bytes]:
    """The properties of the columns that have a value in some N-Triples."""
    return set(_USE.findall(triples)) if COLUMN.encode() in triples else ()


def _flattened(fields: Mapping[str, Any], path: str) -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        if isinstance(value, dict) and len(value) <= MOST_VALUES:
            yield from _flattened(value, f"{path}{name}.")
        else:
            yield path + name, value


@lru_cache(maxsize=1024)
def _property(name: str) -> str:
    """What a name cannot hold is escaped as SQL/XML does it: `%` is `_x0025_`."""
    name = _UNFIT.sub(lambda found: f"_x{ord(found[0]):04X}_", name)
    return f"<{COLUMN}{name if _START.match(name) else f'_{name}'}>"


def _term(value: Scalar) -> str:
    if isinstance(value, str):
        return literal(value)
    if isinstance(value, bool):
        return f'"{str(value).lower()}"^^{XSD.boolean}'
    return f'"{value}"^^{INTEGER if isinstance(value, int) else DOUBLE}'
