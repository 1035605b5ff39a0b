"""What a user has said about each type: in the ontology, and in labelled records."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ontokit.corpus import Document, Event, Source, read_corpus
from ontokit.errors import CorpusError
from ontokit.ontology import EventType, Ontology, type_key
from ontokit.ontology.index import reach
from ontokit.ontology.locator import built_ins
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.model import Model
from ontokit.population.new_types.english import is_content
from ontokit.population.new_types.thesaurus import thesaurus
from ontokit.population.stems import stems

log = logging.getLogger(__name__)

MAX_CHARACTERS = 1_000_000

# Sentences are pasted with their footnote marks and editors' notes, which are no triggers.
_NOTE = re.compile(r"\s*\[(?:[\W\d]*|sic|note \d+|citation needed)\]", re.IGNORECASE)
_EVENT = re.compile(r"(?i)\bevents?$")
_MARK = re.compile(r"\[+\s*([^\[\]\s][^\[\]]*?)\s*\]+")


@dataclass(frozen=True)
class Description:
    """A type that needs a head.

    `unlike` are the labels and seeds of the types that it refines, and `familiar` its own seeds
    that the model has heard. `judged` says that the records were labelled for it.
    """

    name: str
    label: str = ""
    definition: str = ""
    seeds: tuple[str, ...] = ()
    examples: tuple[Document, ...] = ()
    unlike: tuple[str, ...] = ()
    familiar: tuple[str, ...] = ()
    judged: bool = False


def judged_types(document: Document) -> set[str]:
    """The keys of the types that a record uses, or lists under "rejected"."""
    rejected = document.metadata.get("rejected")
    names = [event.type for event in document.events] + (
        rejected if isinstance(rejected, list) else []
    )
    return {type_key(name) for name in names if name and isinstance(name, str)}


def read_examples(source: Source, ontology: Ontology) -> list[Document]:
    """The records, with the ontology's names for their types."""
    predicted = {each.name for each in ontology.types}

    def named(event: Event) -> Event:
        if event.type and (name := ontology.type(event.type).name) not in predicted:
            raise CorpusError(f"{event.type!r} is a supertype; label one of the types under it")
        return replace(event, type=name) if event.type else event

    documents, size = [], 0
    for each in read_corpus(source, check=lambda d: replace(d, events=tuple(map(named, d.events)))):
        documents.append(each)
        if (size := size + len(each.text)) > MAX_CHARACTERS:
            raise CorpusError(
                f"the examples have over {MAX_CHARACTERS:,} characters of text; "
                "with that much, `ontokit train` gives a better model"
            )
    if not any(map(judged_types, documents)):
        raise CorpusError('no record among the examples has an event with a "type"')
    return documents


def describe(
    ontology: Ontology, model: Model, known: Mapping[str, int], records: list[Document]
) -> list[Description]:
    """The types that the model lacks, and those of which the user says more than it has heard."""
    labelled = {key for document in records for key in judged_types(document)}
    heard = _heard(ontology, model, known)
    above = ancestors(ontology)
    groups = _groups(ontology, model, known, labelled, above)
    wanted = {each.name: each for each in ontology.types if each.name not in groups}
    descriptions = []
    for each in wanted.values():
        judged = type_key(each.name) in labelled
        if each.name in known:
            old = heard.get(type_key(each.name), set())
            seeds = tuple(seed for seed in each.seeds if seed not in old)
            examples = _marked(each.name, [text for text in each.examples if text not in old])
            if seeds or examples or judged:
                familiar = tuple(seed for seed in each.seeds if seed in old)
                descriptions.append(
                    Description(each.name, "", "", seeds, examples, (), familiar, judged)
                )
        else:
            parents = [wanted[name] for name in sorted(above[each.name]) if name in wanted]
            unlike = tuple(word for parent in parents for word in (_label(parent), *parent.seeds))
            examples = _marked(each.name, list(each.examples))
            fields = (_label(each), each.definition, each.seeds, examples, unlike)
            descriptions.append(Description(each.name, *fields, judged=judged))
    return descriptions


def ancestors(ontology: Ontology) -> dict[str, set[str]]:
    """The names of all the classes above each type."""
    parents = {each.name: each.parents for each in (*ontology.supertypes, *ontology.types)}
    return {t.name: reach(t.parents, parents.__getitem__) - {t.name} for t in ontology.types}


def _groups(
    ontology: Ontology,
    model: Model,
    known: Mapping[str, int],
    labelled: set[str],
    above: Mapping[str, set[str]],
) -> set[str]:
    """The new types that only group others: Justice, or any that the user's labels passed over."""
    inner = {name for names in above.values() for name in names}
    bare = [
        each
        for each in ontology.types
        if each.name in inner and each.name not in known
        if not (each.seeds or each.examples or type_key(each.name) in labelled)
    ]
    passed = {name for below in above if type_key(below) in labelled for name in above[below]}
    trained = {each.iri for each in model.ontology().types} if bare else set()
    return {
        each.name
        for each in bare
        if each.name in passed or each.iri in trained or not _names_event(each.label)
    }


def _label(type: EventType) -> str:
    """Flood event is about the word "flood", and Other is not about "other"."""
    short = _EVENT.sub("", type.label).strip()
    label = short if _names_event(short) else type.label
    return label * any(map(is_content, label.split()))


def _names_event(label: str) -> bool:
    words = list(filter(is_content, _EVENT.sub("", label).split()))
    return bool((thesaurus().describe(words, stems(words))[:, -1] >= 0.5).any())


def _heard(ontology: Ontology, model: Model, known: Mapping[str, int]) -> dict[str, set[str]]:
    """The seeds and examples that came with the model or a built-in ontology, by type."""
    own = [each for each in ontology.types if each.name in known and (each.seeds or each.examples)]
    if not own:
        return {}
    sources = [n for n in built_ins() if any(t.iri.startswith(f"{BUILT_IN}{n}#") for t in own)]
    types: list[EventType] = [each for name in sources for each in Ontology.load(name).types]
    heard: dict[str, set[str]] = {}
    for each in (*types, *model.ontology().types):
        heard.setdefault(type_key(each.name), set()).update(each.seeds, each.examples)
    return heard


def _marked(name: str, examples: list[str]) -> tuple[Document, ...]:
    """The sentences, each with an event wherever it has [brackets]."""
    documents = []
    for example in examples:
        text, events = "", []
        for number, part in enumerate(_MARK.split(_NOTE.sub("", example))):
            if number % 2:
                events.append(Event(f"e{number}", len(text), len(text + part), part, name))
            text += part
        if events:
            documents.append(Document("", text, events=tuple(events), complete=False))
        else:
            log.warning("an example of %s has no trigger in [brackets]: %.60r", name, example)
    return tuple(documents)
