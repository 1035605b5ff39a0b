"""The examples in a model's folder, which teach it types each time that it is loaded."""

from collections.abc import Iterable
from dataclasses import replace

from ontokit.corpus import Document, Source, read_corpus
from ontokit.model.folder import EXAMPLES, Model
from ontokit.ontology import Ontology, type_key


def with_stored_examples(model: Model, ontology: Ontology, given: Source | None) -> Source | None:
    """The model's own examples, if it has any for `ontology`, and then those `given`."""
    if not model.examples:
        return given
    own = [] if given is None else list(read_corpus(given))
    return stored_examples(model, ontology, but=own) + own or None


def stored_examples(model: Model, *ontologies: Ontology, but: Iterable[Document]) -> list[Document]:
    """Those of `model` that are about the types of `ontologies`, and whose text is not in `but`."""
    newer = {each.text for each in but}
    stored = read_corpus(model.file(EXAMPLES)) if model.examples else ()
    return about((each for each in stored if each.text not in newer), *ontologies)


def about(records: Iterable[Document], *ontologies: Ontology) -> list[Document]:
    """The records without the events of other types, or none if no type is left."""
    keys = {type_key(each.name) for ontology in ontologies for each in ontology.types}
    narrowed = [
        replace(d, events=tuple(e for e in d.events if not e.type or type_key(e.type) in keys))
        for d in records
    ]
    return narrowed if any(event.type for each in narrowed for event in each.events) else []
