"""What the ablation trains on: the ontoevent types that MAVEN labels, with some things held out."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from math import ceil

from pyoxigraph import NamedNode, Triple

from ontokit.corpus import read_corpus
from ontokit.ontology import Ontology, type_key
from ontokit.reasoning.lifting.type_links import links_among, type_relations

SOURCES = ("maven", "maven-causal", "time-ewt", "meantime")
HELD_OUT_TYPES = 10
LEAST_TEST_TRIGGERS = 10
FOLDS = 4  # A seed holds out one in this many of the links between types.
DEV_SENTENCES = 300


@dataclass(frozen=True)
class Split:
    ontology: Ontology
    held_types: list
    held_links: list
    train: list
    dev: list
    test: list


@cache
def read(data, name, part):
    return list(read_corpus(data / name / f"{part}.jsonl.gz"))


@cache
def ontology_with_data(data):
    """ontoevent, less the types that have no labels and the supertypes that leaves empty."""
    whole = Ontology.load("ontoevent")
    keys = {type_key(e.type) for each in read(data, "maven", "train") for e in each.events}
    types = [each for each in whole.types if type_key(each.name) in keys]
    parents = {name for each in types for name in each.parents}
    gone = {NamedNode(each.iri) for each in whole.types if each not in types}
    gone |= {NamedNode(each.iri) for each in whole.supertypes if each.name not in parents}
    kept = (t for t in whole.triples if t.subject not in gone and t.object not in gone)
    return Ontology(whole.name, kept)


def asserted_links(ontology):
    return sorted(links_among(ontology.triples, type_relations(ontology)))


def split(data, percent, seed):
    """Every variant gets the same split for a seed, and a larger share includes the smaller."""
    whole = ontology_with_data(data)
    names = {type_key(each.name): each.name for each in whole.types}
    test = read(data, "maven", "test")
    counts = Counter(names.get(type_key(e.type)) for each in test for e in each.events)
    testable = [name for name in sorted(names.values()) if counts[name] >= LEAST_TEST_TRIGGERS]
    held_types = sorted(random.Random(seed).sample(testable, HELD_OUT_TYPES))

    held_links = _shuffled(asserted_links(whole), 0)[seed % FOLDS :: FOLDS]
    hidden = {Triple(*map(NamedNode, link)) for link in held_links}
    ontology = Ontology(whole.name, (t for t in whole.triples if t not in hidden))

    def share(name):
        documents = _shuffled(read(data, name, "train"), seed)
        some = documents[: ceil(len(documents) * percent / 100)]
        return [_relabelled(each, names, held_types) for each in some]

    dev = _shuffled(read(data, "maven", "dev"), 0)[:DEV_SENTENCES]
    return Split(
        ontology,
        held_types,
        held_links,
        train=[share(name) for name in SOURCES],
        dev=[_relabelled(each, names, held_types) for each in dev],
        test=[_relabelled(each, names, ()) for each in test],
    )


def without_types(document, hidden):
    """A trigger of a hidden type stays a trigger, so it is evidence neither for nor against."""
    events = (replace(e, type=None) if e.type in hidden else e for e in document.events)
    return replace(document, events=tuple(events))


def _relabelled(document, names, hidden):
    """Triggers of other types are no events, unless links need them. Realis is left out."""
    linked = document.relations or document.exhaustive
    events = (
        replace(event, type=name, realis=None)
        for event in document.events
        if (name := names.get(type_key(event.type or ""))) or linked
    )
    return without_types(replace(document, events=tuple(events)), hidden)


def _shuffled(items, seed):
    return random.Random(seed).sample(items, len(items))
