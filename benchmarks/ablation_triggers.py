"""Trains one model of the ablation on triggers, and measures it."""

import tempfile
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from ablation_data import ontology_with_data, split, with_shuffled_links, without_types
from ablation_encoder import FrozenEncoder
from torch.nn.functional import normalize

from ontokit.evaluation.link_labels import LinkLabels
from ontokit.evaluation.triggers import score_triggers
from ontokit.model.encoding import encode
from ontokit.model.pieces import Pieces
from ontokit.ontology.vocabulary import local_name
from ontokit.population.extractor import Extractor, locate
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset
from ontokit.training.ontology.embedding import adjacency
from ontokit.training.ontology.learned import truth_values
from ontokit.training.ontology.type_graph import TypeGraph
from ontokit.training.trainer import Trainer
from ontokit.training.tuning import tune


def trained(schema, sources, settings, frozen):
    """With no dev records, so that every variant takes the same steps."""
    trainer = Trainer(schema, sources, [], settings)
    if frozen:
        trainer.encoder = FrozenEncoder(trainer.encoder.name)
    with tempfile.TemporaryDirectory() as work:
        network, config = trainer.run(Path(work))
    return trainer, network.requires_grad_(False), config


def run(data, part, settings, percent, frozen=False, shuffled=False):
    """The measures of one model, which is trained on a `percent` of the data."""
    chosen = split(data, percent, settings.seed, part)
    ontology = chosen.ontology
    schema = Schema([with_shuffled_links(ontology, settings.seed) if shuffled else ontology])
    trainer, network, config = trained(schema, [chosen.train], settings, frozen)
    result = held_type_accuracies(trainer.backend(network), chosen)
    result["held_links"] = held_link_rank(network, config.types, chosen, ontology_with_data(data))
    return result | f1_scores(trainer, network, chosen)


def f1_scores(trainer, network, chosen):
    """Of exact spans and types, with the threshold that is best on dev."""
    config, schema, labelled = trainer.config, trainer.schema, chosen.labelled
    # A type that has neither a label nor a description was not trained, so it is never found.
    is_described = trainer.settings.descriptions > 0
    absent = [n in chosen.held_types or not (n in labelled or is_described) for n in config.types]
    network.radius[absent] = -1e4
    labels = LinkLabels(schema.entailment, ())
    dev = Dataset([chosen.dev], config, trainer.encoder.tokenizer, labels)
    backend = trainer.backend(network, tune(trainer.backend(network), dev, schema)[0])
    found = Extractor(backend, schema.main, links=False).extract(chosen.scored)
    gold = [without_types(each, chosen.held_types) for each in chosen.scored]
    report = score_triggers(gold, found)
    present = {event.type for each in gold for event in each.events if event.type}
    return {
        "micro": report.classification.f1,
        "macro": fmean(report.types[name].f1 for name in present),
        "macro_labelled": fmean(report.types[name].f1 for name in present & labelled),
    }


def held_type_accuracies(backend, chosen):
    """Given their triggers, how often held-out types are told apart: the mean over the types.

    Once by their prototypes, and once by the mean prototype of each one's labelled siblings.
    """
    network, types, held = backend.network, backend.config.types, chosen.held_types
    scored = [each for each in chosen.scored if any(e.type in held for e in each.events)]
    pieces = Pieces([each.text for each in scored], backend.tokenizer)
    mentions = (m for text, each in enumerate(scored) for m in locate(pieces, text, each))
    positions, gold = np.array([(at, held.index(e.type)) for at, e in mentions if e.type in held]).T
    words = encode(backend, pieces, np.inf, positions)
    hidden = torch.from_numpy(words.vectors[words.rows(positions)]).to(network.radius.device)

    def accuracy(prototypes):
        guess = (network.trigger_vectors(hidden) @ prototypes.T).argmax(1).cpu().numpy()
        return 100 * fmean(np.mean(guess[gold == each] == each) for each in set(gold))

    prototypes, parents = network.propagated(), {t.name: t.parents for t in chosen.ontology.types}
    labelled = chosen.labelled
    siblings = [[n in labelled and parents[n] == parents[own] for n in types] for own in held]
    return {
        "held_types": accuracy(prototypes[[types.index(name) for name in held]]),
        "held_types_by_siblings": accuracy(normalize(prototypes.new_tensor(siblings) @ prototypes)),
    }


def held_link_rank(network, types, chosen, whole):
    """The mean reciprocal rank of each held-out link's ends among all types, other truths aside.

    A model with no ontology embedding ranks by the likeness of prototypes alone.
    """
    true = TypeGraph.build([whole], types, [], inference=True)
    prototypes = network.propagated().cpu().numpy()
    scores = [prototypes @ prototypes.T] * len(true.relations)
    if embedding := network.embedding:
        weights = (w.cpu().numpy() for w in (embedding.left, embedding.right, embedding.threshold))
        scores = [truth_values(prototypes, prototypes, *own) for own in zip(*weights, strict=True)]
    count = len(types)
    others = ~(adjacency(true, true.links).numpy()[:, :count, :count] | np.eye(count, dtype=bool))
    ranks = []
    for link in chosen.held_links:
        relation = true.relations.index(link.relation)
        head, tail = (types.index(local_name(end)) for end in (link.head, link.tail))
        for line in np.s_[head, :], np.s_[:, tail]:
            rivals = scores[relation][line][others[relation][line]]
            ranks.append(1 + (rivals >= scores[relation][head, tail]).sum())
    return 100 * fmean(1 / rank for rank in ranks)
