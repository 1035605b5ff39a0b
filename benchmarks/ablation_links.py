"""Trains one model of the ablation on links between mentions, and measures it.

The encoder is frozen, since whole documents would cost too much otherwise.
"""

import sys
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path

import numpy as np
import torch
from ablation_data import read, shuffled, split
from ablation_triggers import f1_scores, trained

from ontokit.evaluation.link_labels import LinkLabels
from ontokit.population.extractor import Extractor
from ontokit.training.data.schema import Schema, plain
from ontokit.training.ontology.mention_rules import MentionRules

sys.path.append(str(Path(__file__).parents[1] / "recipe"))
from standoff import timelines

PERCENT = 5  # of MAVEN, for the triggers
LINKED = 100  # documents with labelled links
RECALL = 0.4
ORDER = [("before", True), ("before", False)]


@cache
def linked(data, part):
    """Documents with untyped triggers and their links."""
    if part == "test":
        documents = read(data, "tcr", part) + read(data, "matres-platinum", part)
    else:
        names = "eventstoryline", "meantime"
        documents = [each for name in names for each in timelines(name, read(data, name, part))]
    (documents,) = plain([documents])
    return [
        replace(each, events=tuple(map(_bare, each.events)), complete=False) for each in documents
    ]


def _bare(event):
    return replace(event, type=None, realis=None, arguments=None)


@cache
def unlabelled(data):
    """All the articles, as a few hundred give no link the support that lifting asks for."""
    return plain([[replace(each, complete=False) for each in read(data, "wikinews", "train")]])[0]


def run(data, part, settings):
    chosen = split(data, PERCENT, settings.seed, part)
    schema = Schema([chosen.ontology])
    sources = [
        chosen.train,
        shuffled(linked(data, "train"), settings.seed)[:LINKED],
        unlabelled(data),
    ]
    trainer, network, config = trained(schema, sources, settings, frozen=True)
    lifted = config.training.get("embedding", {}).get("lifted", ())
    result = order_scores(trainer.backend(network), schema, linked(data, part))
    return result | f1_scores(trainer, network, chosen) | {"lifted": len(lifted)}


def order_scores(backend, schema, documents):
    """The pair head's beliefs before decoding, cut where they recall `RECALL` of the gold order."""
    outcomes, entailment = backend.config.outcomes, schema.entailment
    labels, rules = LinkLabels(entailment, outcomes), MentionRules(schema, outcomes, (1, 1, 1))
    readings = Extractor(backend, schema.main).read(documents, given=True)
    beliefs, gold = [], []
    for document, reading in zip(documents, readings, strict=True):
        beliefs.append(reading.probabilities @ entailment.matrix(outcomes, ORDER))
        allowed = labels.allowed(document, reading.events, reading.pairs)
        gold.append(labels.truth(allowed, ORDER))
    belief, (true, false) = np.concatenate(beliefs), map(np.concatenate, zip(*gold, strict=True))
    cut = np.quantile(belief[true], 1 - RECALL)
    counts = [violations(rules, reading, cut) for reading in readings if len(reading.pairs)]
    grounded, violated = np.sum(counts, 0).tolist()
    return {
        "violated": violated,
        "violated_share": 100 * violated / grounded,
        "precision": 100 * float(np.mean(true[(true | false) & (belief >= cut)])),
        "order": 100 * float(np.mean(belief[true] > belief[:, ::-1][true])),
    }


def violations(rules, reading, cut):
    """The groundings with two premises that pass `cut`, and those whose conclusion does not.

    The rules with one premise hold by construction.
    """
    truth, scored = rules.truth(*map(torch.from_numpy, (reading.pairs, reading.probabilities)))
    table = (torch.cat([truth, truth.mT]) >= float(cut)).float()
    grounded = violated = 0
    for rule in (rule for rule in rules.rules.rules if len(rule.body) > 1):
        paths = reduce(torch.matmul, table[list(rule.body)]) * scored
        grounded += int(paths.sum())
        violated += int(paths[table[rule.head] == 0].sum())
    return grounded, violated
