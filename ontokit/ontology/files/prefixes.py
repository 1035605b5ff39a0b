"""The prefixes that users' files declare, for typing and showing their IRIs."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from pyoxigraph import NamedNode

# SPARQL's PN_PREFIX, or nothing. XML keeps `xml...` for itself, and a scheme is no prefix.
_NAME = re.compile(r"(?!(?i:xml)|(?:https?|urn|file)$)(?:[^\W\d_](?:[\w.-]*[\w-])?)?")
_CONTEXT = re.compile(r'"@context"\s*:\s*')


def declare(prefixes: dict[str, str], declared: Iterable[tuple[str, str]]) -> None:
    """Add the prefixes that a query could declare too. A name keeps its first meaning."""
    for name, iri in declared:
        if _NAME.fullmatch(name):
            with suppress(ValueError):
                prefixes.setdefault(name, NamedNode(iri).value)


def one_per_namespace(prefixes: Mapping[str, str]) -> dict[str, str]:
    """The prefixes to write in a file: the first of each namespace that has a name."""
    names: dict[str, str] = {}
    for name, iri in prefixes.items():
        if name:
            names.setdefault(iri, name)
    return {name: iri for iri, name in names.items()}


def in_contexts(json_ld: str) -> Iterator[tuple[str, str]]:
    """The prefixes of each `@context` in a text. Oxigraph reports only the outermost one's."""
    for found in _CONTEXT.finditer(json_ld):
        with suppress(ValueError, RecursionError):
            value, _ = json.JSONDecoder().raw_decode(json_ld, found.end())
            for context in value if isinstance(value, list) else [value]:
                for name, iri in context.items() if isinstance(context, dict) else ():
                    if isinstance(iri, str) and iri.endswith(("#", "/", ":")):
                        yield name, iri
