"""Reads a class's label, definition, seeds and examples from its annotations."""

import re
from urllib.parse import unquote

from pyoxigraph import NamedNode

from ontokit.ontology.event_types import EventType, spelling
from ontokit.ontology.index import Index
from ontokit.ontology.vocabulary import BUILT_IN, DCTERMS, RDFS, SKOS, local_name

_LABELS = (SKOS.prefLabel, RDFS.label)
_OBO_DEFINITION = NamedNode("http://purl.obolibrary.org/obo/IAO_0000115")
_DEFINITIONS = (SKOS.definition, _OBO_DEFINITION, RDFS.comment, DCTERMS.description)

# Between the words of HavingAValue and IPOFiling, but not inside mRNA or IPOs.
_HUMP = re.compile(r"(?<=\w[a-z])(?=[A-Z]\w)|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def describe(index: Index, iri: str, parents: tuple[str, ...]) -> EventType:
    """The class as an event type. Its further labels are seeds."""
    label, *others = labels(index, iri)
    # The model reads English, so beside an English label other languages would only mislead it.
    english = bool(index.texts(iri, *_LABELS, foreign=False))
    listed = index.texts(iri, SKOS.altLabel, foreign=not english, separator=r"[,;|\r\n]")
    seeds = {seed for seed in (*listed, *others) if any(map(str.isalnum, seed))}
    # In users' files a notation is a code of their own.
    notations = index.texts(iri, SKOS.notation) if iri.startswith(BUILT_IN) else ()
    return EventType(
        iri=iri,
        name=local_name(iri),
        label=label,
        definition=" ".join(index.texts(iri, *_DEFINITIONS, foreign=not english)),
        seeds=tuple(sorted(seeds)),
        examples=index.texts(iri, SKOS.example, foreign=not english),
        parents=parents,
        tac_name=min(notations, default=None),
    )


def labels(index: Index, iri: str) -> list[str]:
    """The class's labels as words, or else its name. One that spells the name comes first."""
    name = unquote(local_name(iri))
    stated = index.texts(iri, *_LABELS, tagged_first=True) or [_words(name.replace("-", " "))]
    by_spelling = {spelling(text): text for text in sorted(stated, reverse=True)}
    ordered = sorted(by_spelling.values(), key=lambda t: (spelling(t) != spelling(name), t))
    return [text if " " in text else _words(text) for text in ordered]


def _words(name: str) -> str:
    return " ".join(_HUMP.sub(" ", name).replace("_", " ").split()) or name
