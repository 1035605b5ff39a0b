"""Reads a class's label, definition, seeds, examples and mappings from its annotations."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from ontokit.ontology.annotation_properties import AnnotationProperties, as_words
from ontokit.ontology.comments import defining_part
from ontokit.ontology.event_types import EventType, spelling
from ontokit.ontology.index import Index
from ontokit.ontology.mappings import read_mappings
from ontokit.ontology.vocabulary import BUILT_IN, RDFS, SKOS, local_name

_LABELS = (SKOS.prefLabel, RDFS.label)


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
        foreign = not index.texts(iri, *_LABELS, foreign=False)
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
            texts = self._index.texts(iri, each, foreign=foreign, tagged_first=True)
            parts = texts if each in properties.definitions else map(defining_part, texts)
            if definition := " ".join(filter(None, parts)):
                return definition
        return ""

    def _synonyms(self, iri: str, label: str, foreign: bool) -> Iterator[str]:
        texts = partial(self._index.texts, iri, foreign=foreign)
        # People type lists of seeds, but a term such as "death, accidental" has its own comma.
        yield from texts(SKOS.altLabel, separator=r"[,;|\r\n]")
        for each in self._properties.synonyms:
            terms = texts(each, separator=r"[;|\r\n]") if each != SKOS.altLabel else ()
            yield from (t.replace("_", " ") for t in terms if spelling(t) != spelling(label))


def labels(index: Index, iri: str) -> list[str]:
    """The class's labels as words, or else its name. One that spells the name comes first."""
    name = unquote(local_name(iri))
    stated = index.texts(iri, *_LABELS, tagged_first=True) or [as_words(name.replace("-", " "))]
    by_spelling = {spelling(text): text for text in sorted(stated, reverse=True)}
    ordered = sorted(by_spelling.values(), key=lambda t: (spelling(t) != spelling(name), t))
    return [text if " " in text else as_words(text) for text in ordered]
