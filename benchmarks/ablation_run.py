"""Trains one model of the ablation, and measures it."""

import tempfile
import time
from dataclasses import replace
from functools import reduce
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from ablation_data import asserted_links, ontology_with_data, read, split, without_types

from ontokit.evaluation.triggers import score_triggers
from ontokit.model.encoding import encode
from ontokit.model.pieces import Pieces
from ontokit.ontology.vocabulary import local_name
from ontokit.population.extractor import Extractor, locate
from ontokit.training import Settings
from ontokit.training.data.schema import Schema
from ontokit.training.ontology.rule_losses import compile_rules
from ontokit.training.ontology.type_graph import TypeGraph
from ontokit.training.trainer import Trainer
from ontokit.training.tuning import tune

TRUE = 0.5


def run(data, changes, percent, seed, threads):
    """The measures of one model. `changes` are its differences from the paper's settings."""
    start = time.perf_counter()
    torch.set_num_threads(threads)
    part = split(data, percent, seed)
    settings = replace(Settings.paper(), seed=seed, link_batch=1, unlabelled_types=True, **changes)
    schema = Schema([part.ontology])
    trainer = Trainer(schema, part.train, [part.dev], settings)
    with tempfile.TemporaryDirectory() as work:
        network, _ = trainer.run(Path(work))
    backend = trainer.backend(network)
    with torch.no_grad():
        result = {
            "held_accuracy": held_type_accuracy(backend, part),
            "ranks": held_link_ranks(network, backend.config.types, part, ontology_with_data(data)),
            **mention_links(backend, schema, read(data, "matres-platinum", "test")),
        }
        if embedding := network.embedding:
            graph, truth = embedding.graph, embedding.truth(network.propagated()).cpu().numpy()
            counts = groundings(graph.axioms, graph.relations, truth >= TRUE)
            result |= {"type_violations": by_kind(counts), "lifted": len(graph.lifted)}
        # Types without labels have no threshold, so they take no part in detection.
        seen = {e.type for source in part.train for each in source for e in each.events}
        network.radius[[name not in seen for name in backend.config.types]] = -1e4
    backend = trainer.backend(network, tune(backend, trainer.dev, schema)[0])
    found = Extractor(backend, part.ontology, links=False).extract(part.test)
    report = score_triggers([without_types(each, part.held_types) for each in part.test], found)
    result |= {"micro_f1": report.classification.f1, "macro_f1": report.macro.f1}
    return result | {"seconds": time.perf_counter() - start}


def held_type_accuracy(backend, part):
    """Given their triggers, how often held-out types are told apart: the mean over the types."""
    pieces = Pieces([each.text for each in part.test], backend.tokenizer)
    mentions = (m for text, each in enumerate(part.test) for m in locate(pieces, text, each))
    held = [(at, part.held_types.index(e.type)) for at, e in mentions if e.type in part.held_types]
    positions, gold = np.array(held).T
    words = encode(backend, pieces, np.inf, positions)
    columns = [backend.config.types.index(name) for name in part.held_types]
    guess = words.scores[words.rows(positions)][:, columns].argmax(1)
    return 100 * fmean(np.mean(guess[gold == each] == each) for each in set(gold))


def held_link_ranks(network, types, part, whole):
    """Each held-out link's tail among all tails and its head among all heads, other truths aside.

    A model with no ontology embedding ranks by the likeness of prototypes alone.
    """
    prototypes = network.propagated()
    true = TypeGraph.build([whole], types, [], inference=True)
    scores = (prototypes @ prototypes.T).expand(len(true.relations), -1, -1)
    scores = (network.embedding.truth(prototypes) if network.embedding else scores).cpu().numpy()
    others = ~(adjacency(true) | np.eye(len(true.nodes), dtype=bool))
    ranks, count = [], len(types)
    for link in part.held_links:
        relation = true.relations.index(link.relation)
        head, tail = (types.index(local_name(end)) for end in (link.head, link.tail))
        for line in np.s_[relation, head, :count], np.s_[relation, :count, tail]:
            rivals = scores[line][others[line]]
            ranks.append([1 + int((rivals >= scores[relation, head, tail]).sum()), 1 + len(rivals)])
    return ranks


def mention_links(backend, schema, documents):
    """The pair head's beliefs before decoding: their violations, and how often they order right."""
    relations = schema.main.relations
    atoms = [(name, way) for way in (True, False) for name in relations]
    entails = schema.entailment.matrix(backend.config.outcomes, atoms)
    readings = Extractor(backend, schema.main).read(documents, given=True)
    counts, right = [], []
    for document, reading in zip(documents, readings, strict=True):
        size, (first, second) = len(reading.events), reading.pairs.T
        truth, scored = np.zeros((len(relations), size, size)), np.zeros((size, size), dtype=bool)
        beliefs = np.split((reading.probabilities @ entails).T, 2)
        truth[:, first, second], truth[:, second, first] = beliefs
        scored[first, second] = scored[second, first] = True
        counts += groundings(schema.main.axioms, list(relations.values()), truth >= TRUE, scored)
        at = {event.id: number for number, event in enumerate(reading.events)}
        tables = dict(zip(relations, truth, strict=True))
        for link in document.relations:
            if link.type in tables and link.type not in schema.entailment.symmetric:
                ends = at[link.head], at[link.tail]
                right.append(tables[link.type][ends] > tables[link.type][ends[::-1]])
    return {"mention_violations": by_kind(counts), "order_accuracy": 100 * fmean(right)}


def groundings(axioms, relations, true, scored=True):
    """For each rule, its groundings with `true` premises, and those with a false conclusion."""
    distinct = ~np.eye(true.shape[-1], dtype=bool)
    table = (np.concatenate([true, true.mT]) & distinct).astype(float)
    counts = []
    for rule in compile_rules(axioms, relations):
        paths = reduce(np.matmul, table[list(rule.body)]) * (distinct & scored)
        counts.append((rule, int(paths.sum()), int(paths[~true[rule.head]].sum())))
    return counts


def by_kind(counts):
    totals = {}
    for rule, *numbers in counts:
        totals[rule.kind] = np.add(totals.get(rule.kind, 0), numbers).tolist()
    return totals


def adjacency(graph):
    true = np.zeros((len(graph.relations), len(graph.nodes), len(graph.nodes)), dtype=bool)
    for head, relation, tail in graph.links:
        true[graph.relations.index(relation), graph.nodes.index(head), graph.nodes.index(tail)] = 1
    return true


def describe(data):
    """The ontology's size, and each axiom's groundings: stated, new among those, and closed."""
    ontology = ontology_with_data(data)
    types = [each.name for each in ontology.types]
    stated, closed = (
        groundings(graph.axioms, graph.relations, adjacency(graph))
        for graph in (TypeGraph.build([ontology], types, [], closed) for closed in (False, True))
    )
    axioms = {}
    for (rule, count, new), (_, after, _) in zip(stated, closed, strict=True):
        terms = ", ".join(local_name(term.value) for term in vars(rule.axiom).values())
        name = f"{type(rule.axiom).__name__}({terms})"
        axioms[name] = np.add(axioms.get(name, 0), [count, new, after]).tolist()
    return {"types": len(types), "links": len(asserted_links(ontology)), "axioms": axioms}
