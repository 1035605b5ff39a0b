"""Which types need a head, and what the user has said about each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ontokit.corpus import Document
from ontokit.model.folder import Model
from ontokit.ontology import EventType, Ontology, type_key
from ontokit.ontology.files.locator import built_ins
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.english.background import is_content
from ontokit.population.english.stems import stems
from ontokit.population.new_types.examples import judged_types, marked
from ontokit.population.new_types.thesaurus import thesaurus

_EVENT = re.compile(r"(?i)\bevents?$")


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


def describe(
    ontology: Ontology, model: Model, known: Mapping[str, int], records: list[Document]
) -> list[Description]:
    """The types that the model lacks, and those of which the user says more than it has heard."""
    labelled = {key for document in records for key in judged_types(document)}
    heard = _heard(ontology, model, known)
    groups = _groups(ontology, model, known, labelled)
    wanted = {each.name: each for each in ontology.types if each.name not in groups}
    descriptions = []
    for each in wanted.values():
        judged = type_key(each.name) in labelled
        if each.name in known:
            old = heard.get(type_key(each.name), set())
            seeds = tuple(seed for seed in each.seeds if seed not in old)
            examples = marked(each.name, [text for text in each.examples if text not in old])
            if seeds or examples or judged:
                familiar = tuple(seed for seed in each.seeds if seed in old)
                descriptions.append(
                    Description(each.name, "", "", seeds, examples, (), familiar, judged)
                )
        else:
            above = sorted(ontology.ancestors(each.name))
            parents = [wanted[name] for name in above if name in wanted]
            unlike = tuple(word for parent in parents for word in (_label(parent), *parent.seeds))
            examples = marked(each.name, list(each.examples))
            fields = (_label(each), each.definition, each.seeds, examples, unlike)
            descriptions.append(Description(each.name, *fields, judged=judged))
    return descriptions


def _groups(
    ontology: Ontology, model: Model, known: Mapping[str, int], labelled: set[str]
) -> set[str]:
    """The new types that only group others: Justice, or any that the user's labels passed over."""
    above = {each.name: ontology.ancestors(each.name) for each in ontology.types}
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
