"""Which types have something to learn, and what the user has said about each."""

import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ontokit.corpus import Document
from ontokit.model.folder import Model
from ontokit.ontology import EventType, Ontology, type_key
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.english.background import is_content
from ontokit.population.english.thesaurus import thesaurus
from ontokit.population.known_types.catalogue import BUILT_INS, Catalogue, built_in_types
from ontokit.population.known_types.lending import Loan, loans
from ontokit.population.new_types.examples import exhaustive_types, labelled_types, marked
from ontokit.stems import stems

log = logging.getLogger(__name__)

_WORD = re.compile(r"\w+")
_EVENT = re.compile(r"(?i)\bevents?$")


@dataclass(frozen=True)
class Description:
    """What the ontology says of a new type, or of a known one that has something to learn."""

    name: str
    label: str = ""
    definition: str = ""
    seeds: tuple[str, ...] = ()
    examples: tuple[Document, ...] = ()
    inherited: tuple[str, ...] = ()  # The labels of the types above it.
    known_seeds: tuple[str, ...] = ()  # Those of its seeds that the model knows already.
    labelled: bool = False  # Whether complete records show what is not its trigger.
    heads: tuple[int, ...] = ()  # The columns of a known type. A new one has none.
    broader: tuple[int, ...] = ()  # The columns of the known types that are broader than a new one.
    unlike: tuple[int, ...] = ()  # Those of the known types whose events are never a new one's.

    @property
    def is_extended(self) -> bool:
        """Whether the model's own events of this type stand, so that others are only added."""
        return bool(self.heads) and not self.labelled


def describe(
    ontology: Ontology, model: Model, known: Mapping[str, int], records: list[Document]
) -> list[Description]:
    """The types that the model lacks, and the known ones that have something new to learn."""
    catalogue = Catalogue(model)
    lent = loans(catalogue, ontology)
    named, labelled = set().union(*map(labelled_types, records)), exhaustive_types(records)
    groups = _grouping_types(ontology, catalogue, known, named)
    wanted = {each.name: each for each in ontology.types if each.name not in groups}
    descriptions, unmarked = [], []
    for name, each in wanted.items():
        loan, label, key = lent.get(name, Loan()), as_trigger(each.label), type_key(name)
        heads = tuple(model.config.heads_of(name)) if name in known else ()
        old = _known_words(each, heads, catalogue) if heads else set()
        texts = [_bracketed(text, each) for text in each.examples if text not in old]
        unmarked += [(name, text) for text in texts if "[" not in text]
        examples = marked(name, [text for text in texts if "[" in text])
        told = Description(name, label, each.definition, each.seeds, examples)
        told = replace(told, labelled=key in labelled, heads=heads)
        if heads:
            seeds = {*set(each.seeds).difference(old), *loan.seeds}
            # Where the heads find only some of a class's events, its label finds more.
            if loan.partial and label and not _is_among(label, old):
                seeds.add(label.lower())
            if seeds or examples or key in named:
                told = replace(told, known_seeds=tuple(s for s in each.seeds if s not in seeds))
                descriptions.append(replace(told, seeds=tuple(sorted(seeds))))
        else:
            above = (wanted[n] for n in sorted(ontology.ancestors(name)) if n in wanted)
            inherited = tuple(as_trigger(parent.label) for parent in above)
            told = replace(told, broader=tuple(loan.broader), unlike=tuple(loan.unlike))
            descriptions.append(replace(told, inherited=inherited))
    if unmarked:
        more = f", and {len(unmarked) - 1} more have none" if unmarked[1:] else ""
        log.warning("an example of %s has no trigger in [brackets]: %.60r%s", *unmarked[0], more)
    return descriptions


def _grouping_types(
    ontology: Ontology, catalogue: Catalogue, known: Mapping[str, int], labelled: set[str]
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
    trained = {each.iri for each in catalogue.trained}
    return {
        each.name
        for each in bare
        if each.name in above_labelled or each.iri in trained or not _names_event(each.label)
    }


def is_code(label: str) -> bool:
    """Whether a label is like `E17`, which says nothing of what it means."""
    return any(map(str.isdigit, label)) and not (thesaurus().read(label) >= 0).any()


def as_trigger(label: str) -> str:
    """It is "flood" for "Flood event", and nothing for "Other"."""
    short = _EVENT.sub("", label).strip()
    label = short if _names_event(short) else label
    return label if any(map(is_content, label.split())) else ""


def _names_event(label: str) -> bool:
    words = list(filter(is_content, _EVENT.sub("", label).split()))
    return bool((thesaurus().describe(words, stems(words))[:, -1] >= 0.5).any())


def _known_words(type: EventType, heads: tuple[int, ...], catalogue: Catalogue) -> set[str]:
    """The seeds and examples that came with a type's heads, or with it if it is a built-in one."""
    source = type.iri.removeprefix(BUILT_IN).partition("#")[0]
    shipped = built_in_types(source) if source in BUILT_INS else ()
    types = [each for each in shipped if each.iri == type.iri]
    types += [catalogue.types[head] for head in heads if head in catalogue.types]
    return {text for each in types for text in (*each.seeds, *each.examples)}


def _is_among(word: str, others: Iterable[str]) -> bool:
    return stems([word])[0] in stems(list(others))


def _bracketed(example: str, type: EventType) -> str:
    """Other people's examples have no brackets. Their trigger is the label or a seed, if any is."""
    if "[" in example:
        return example
    words = (as_trigger(type.label), *type.seeds)
    return _WORD.sub(lambda at: f"[{at[0]}]" if _is_among(at[0], words) else at[0], example)
