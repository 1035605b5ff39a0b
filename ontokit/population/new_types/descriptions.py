"""Which types need a head, and what the user has said about each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ontokit.corpus import Document
from ontokit.model.folder import Model
from ontokit.ontology import EventType, Ontology, type_key
from ontokit.ontology.files.locator import built_ins
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.english.background import is_content
from ontokit.population.new_types.examples import labelled_types, marked
from ontokit.population.new_types.thesaurus import thesaurus
from ontokit.stems import stems

_EVENT = re.compile(r"(?i)\bevents?$")


@dataclass(frozen=True)
class Description:
    """What the ontology and the records say of a type that needs a head."""

    name: str
    label: str = ""
    definition: str = ""
    seeds: tuple[str, ...] = ()
    examples: tuple[Document, ...] = ()
    inherited: tuple[str, ...] = ()  # The labels and seeds of the types above it.
    known_seeds: tuple[str, ...] = ()  # Those of its seeds that the model knows already.
    labelled: bool = False  # Whether the records were labelled for it.


def describe(
    ontology: Ontology, model: Model, known: Mapping[str, int], records: list[Document]
) -> list[Description]:
    """The types that the model lacks, and the known ones that have new seeds or examples."""
    labelled_keys = {key for document in records for key in labelled_types(document)}
    known_words = _known_words(ontology, model, known)
    groups = _grouping_types(ontology, model, known, labelled_keys)
    wanted = {each.name: each for each in ontology.types if each.name not in groups}
    descriptions = []
    for each in wanted.values():
        labelled = type_key(each.name) in labelled_keys
        if each.name in known:
            old = known_words.get(type_key(each.name), set())
            seeds = tuple(seed for seed in each.seeds if seed not in old)
            examples = marked(each.name, [text for text in each.examples if text not in old])
            if seeds or examples or labelled:
                known_seeds = tuple(seed for seed in each.seeds if seed in old)
                described = Description(each.name, seeds=seeds, examples=examples)
                descriptions.append(replace(described, known_seeds=known_seeds, labelled=labelled))
        else:
            above = sorted(ontology.ancestors(each.name))
            parents = [wanted[name] for name in above if name in wanted]
            inherited = tuple(
                word for parent in parents for word in (_label(parent), *parent.seeds)
            )
            examples = marked(each.name, list(each.examples))
            fields = (_label(each), each.definition, each.seeds, examples, inherited)
            descriptions.append(Description(each.name, *fields, labelled=labelled))
    return descriptions


def _grouping_types(
    ontology: Ontology, model: Model, known: Mapping[str, int], labelled: set[str]
) -> set[str]:
    """The new types that only group others, such as Justice or one whose subtypes are labelled."""
    above = {each.name: ontology.ancestors(each.name) for each in ontology.types}
    ancestors = {name for names in above.values() for name in names}
    bare = [
        each
        for each in ontology.types
        if each.name in ancestors and each.name not in known
        if not (each.seeds or each.examples or type_key(each.name) in labelled)
    ]
    above_labelled = {
        name for below in above if type_key(below) in labelled for name in above[below]
    }
    trained = {each.iri for each in model.ontology().types} if bare else set()
    return {
        each.name
        for each in bare
        if each.name in above_labelled or each.iri in trained or not _names_event(each.label)
    }


def _label(type: EventType) -> str:
    """The label as a trigger: "flood" for "Flood event", and nothing for "Other"."""
    short = _EVENT.sub("", type.label).strip()
    label = short if _names_event(short) else type.label
    return label if any(map(is_content, label.split())) else ""


def _names_event(label: str) -> bool:
    words = list(filter(is_content, _EVENT.sub("", label).split()))
    return bool((thesaurus().describe(words, stems(words))[:, -1] >= 0.5).any())


def _known_words(ontology: Ontology, model: Model, known: Mapping[str, int]) -> dict[str, set[str]]:
    """The seeds and examples that came with the model or a built-in ontology, by type."""
    own = [each for each in ontology.types if each.name in known and (each.seeds or each.examples)]
    if not own:
        return {}
    sources = [n for n in built_ins() if any(t.iri.startswith(f"{BUILT_IN}{n}#") for t in own)]
    types: list[EventType] = [each for name in sources for each in Ontology.load(name).types]
    known_words: dict[str, set[str]] = {}
    for each in (*types, *model.ontology().types):
        known_words.setdefault(type_key(each.name), set()).update(each.seeds, each.examples)
    return known_words
