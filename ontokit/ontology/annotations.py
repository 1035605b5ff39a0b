"""Reads a class's label, definition, seeds, examples and mappings from its annotations."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, Triple

from ontokit.ontology.annotation_properties import AnnotationProperties, as_words
from ontokit.ontology.comments import defining_part
from ontokit.ontology.event_types import EventType, spelling
from ontokit.ontology.index import Index
from ontokit.ontology.mappings import read_mappings
from ontokit.ontology.vocabulary import BUILT_IN, RDF, RDFS, SKOS, Namespace, local_name

_SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_LABELS = (SKOS.prefLabel, _SKOS_XL.prefLabel, RDFS.label)
# Where a node that stands for a text has it.
_WORDING = (_SKOS_XL.literalForm, RDF.value, RDFS.label)


class Annotations:
    """What an ontology says of its classes."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._properties = AnnotationProperties(index)
        self._mappings = read_mappings(index, self._properties)

    def describe(self, iri: str, parents: tuple[str, ...]) -> EventType:
        """The class as an event type. Its further labels are seeds."""
        index = self._index
        label, *others = labels(index, iri)
        # The model reads English, so beside an English label other languages would only mislead it.
        foreign = not _texts(index, iri, *_LABELS, foreign=False)
        words = (*self._synonyms(iri, label, foreign), *others)
        seeds = {seed for seed in words if any(map(str.isalnum, seed))}
        examples = (index.texts(iri, each, foreign=foreign) for each in self._properties.examples)
        # In users' files a notation is a code of their own.
        notations = index.texts(iri, SKOS.notation) if iri.startswith(BUILT_IN) else ()
        return EventType(
            iri=iri,
            name=local_name(iri),
            label=label,
            definition=self._definition(iri, False) or self._definition(iri, foreign),
            seeds=tuple(sorted(seeds)),
            examples=tuple(sorted(set().union(*examples))),
            parents=parents,
            tac_name=min(notations, default=None),
            mappings=tuple(sorted(self._mappings.get(iri, ()))),
        )

    def _definition(self, iri: str, foreign: bool) -> str:
        properties = self._properties
        for each in (*properties.definitions, *properties.comments):
            texts = _texts(self._index, iri, each, foreign=foreign, tagged_first=True)
            parts = texts if each in properties.definitions else map(defining_part, texts)
            if definition := " ".join(filter(None, parts)):
                return definition
        return ""

    def _synonyms(self, iri: str, label: str, foreign: bool) -> Iterator[str]:
        texts = partial(_texts, self._index, iri, foreign=foreign)
        # People type lists of seeds, but a term such as "death, accidental" has its own comma.
        yield from texts(SKOS.altLabel, separator=r"[,;|\r\n]")
        for each in self._properties.synonyms:
            terms = texts(each, separator=r"[;|\r\n]") if each != SKOS.altLabel else ()
            yield from (t.replace("_", " ") for t in terms if spelling(t) != spelling(label))


def labels(index: Index, iri: str) -> list[str]:
    """The class's labels as words, or else its name. One that spells the name comes first."""
    name = unquote(local_name(iri))
    stated = _texts(index, iri, *_LABELS, tagged_first=True) or [as_words(name.replace("-", " "))]
    by_spelling = {spelling(text): text for text in sorted(stated, reverse=True)}
    ordered = sorted(by_spelling.values(), key=lambda t: (spelling(t) != spelling(name), t))
    return [text if " " in text else as_words(text) for text in ordered]


def _texts(index: Index, iri: str, *predicates: NamedNode, **options: Any) -> tuple[str, ...]:
    """As `Index.texts`, where a value may also be a node that holds the text, as in SKOS-XL."""
    values = [(each, value) for each in predicates for value in index.values(iri, each)]
    if not all(isinstance(value, Literal) for _, value in values):
        index = Index(
            Triple(NamedNode(iri), each, text)
            for each, value in values
            for text in _wording(index, value)
            if isinstance(text, Literal)
        )
    return index.texts(iri, *predicates, **options)


def _wording(index: Index, value: object) -> list[object]:
    return next(filter(None, (index.values(value, each) for each in _WORDING)), [value])
