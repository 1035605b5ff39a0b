"""What the ablation trains on: the ontoevent types that MAVEN labels, with some things held out."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from math import ceil

from pyoxigraph import NamedNode, Triple

from ontokit.corpus import read_corpus
from ontokit.ontology import Ontology, type_key
from ontokit.ontology.vocabulary import RDFS, SKOS
from ontokit.reasoning.lifting.type_links import links_among, type_relations

HELD_OUT_TYPES = 10
LEAST_TRIGGERS = 10  # A held-out type has this many in the scored sentences.
FOLDS = 4  # A seed holds out one in this many of the links between types.
DEV_SENTENCES = 300


@dataclass(frozen=True)
class Split:
    ontology: Ontology
    held_types: list
    held_links: list
    train: list
    dev: list
    scored: list

    @property
    def labelled(self):
        return {event.type for each in self.train for event in each.events}


@cache
def read(data, name, part):
    return list(read_corpus(data / name / f"{part}.jsonl.gz"))


@cache
def ontology_with_data(data):
    """ontoevent, less its seeds, the types that have no labels and the supertypes left empty."""
    whole = Ontology.load("ontoevent")
    keys = {type_key(e.type) for each in read(data, "maven", "train") for e in each.events}
    types = [each for each in whole.types if type_key(each.name) in keys]
    parents = {name for each in types for name in each.parents}
    gone = {NamedNode(each.iri) for each in whole.types if each not in types}
    gone |= {NamedNode(each.iri) for each in whole.supertypes if each.name not in parents}
    kept = (t for t in whole.triples if t.subject not in gone and t.object not in gone)
    return without(Ontology(whole.name, kept), SKOS.altLabel, SKOS.example)


def without(ontology, *predicates):
    return Ontology(ontology.name, (t for t in ontology.triples if t.predicate not in predicates))


def with_shuffled_links(ontology, seed):
    """The same graph of links and supertypes, with each type in the place of another."""
    types = [NamedNode(each.iri) for each in ontology.types]
    other = dict(zip(types, shuffled(types, seed), strict=True))
    linking = {RDFS.subClassOf, *map(NamedNode, type_relations(ontology))}

    def moved(triple):
        head, predicate, tail = triple
        if predicate not in linking:
            return triple
        return Triple(other.get(head, head), predicate, other.get(tail, tail))

    return Ontology(ontology.name, map(moved, ontology.triples))


def asserted_links(ontology):
    return sorted(links_among(ontology.triples, type_relations(ontology)))


def split(data, percent, seed, part):
    """Every variant gets the same split for a seed, and a larger share includes the smaller.

    With the `part` dev, the scored sentences are those of dev that pick no threshold.
    """
    whole = ontology_with_data(data)
    names = {type_key(each.name): each.name for each in whole.types}
    dev = shuffled(read(data, "maven", "dev"), 0)
    scored = dev[DEV_SENTENCES:] if part == "dev" else read(data, "maven", "test")
    counts = Counter(names.get(type_key(e.type)) for each in scored for e in each.events)
    testable = [name for name in sorted(names.values()) if counts[name] >= LEAST_TRIGGERS]
    held_types = sorted(random.Random(seed).sample(testable, HELD_OUT_TYPES))

    held_links = shuffled(asserted_links(whole), 0)[seed % FOLDS :: FOLDS]
    hidden = {Triple(*map(NamedNode, link)) for link in held_links}
    train = shuffled(read(data, "maven", "train"), seed)
    train = train[: ceil(len(train) * percent / 100)]
    return Split(
        Ontology(whole.name, (t for t in whole.triples if t not in hidden)),
        held_types,
        held_links,
        train=[_relabelled(each, names, held_types) for each in train],
        dev=[_relabelled(each, names, held_types) for each in dev[:DEV_SENTENCES]],
        scored=[_relabelled(each, names, ()) for each in scored],
    )


def without_types(document, hidden):
    """A trigger of a hidden type stays a trigger, so it is evidence neither for nor against."""
    events = (replace(e, type=None) if e.type in hidden else e for e in document.events)
    return replace(document, events=tuple(events))


def _relabelled(document, names, hidden):
    """Triggers of other types are no events. Realis is left out."""
    events = (
        replace(event, type=name, realis=None)
        for event in document.events
        if (name := names.get(type_key(event.type)))
    )
    return without_types(replace(document, events=tuple(events)), hidden)


def shuffled(items, seed):
    return random.Random(seed).sample(items, len(items))
