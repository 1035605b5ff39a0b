"""Teaches the pair head causes in news, on the finished encoder's vectors.

Its own beliefs about the first phase's documents keep what it knew of order and of longer texts.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import corpora
import numpy as np
import torch
from torch.nn.functional import normalize

from ontokit import Ontology
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.encoding import encode
from ontokit.model.pieces import Floats
from ontokit.model.torch.network import TorchBackend
from ontokit.reasoning.entailment import Entailment
from ontokit.training.data.targets import Dataset, PairTargets
from ontokit.training.objective import pair_inputs

EPOCHS, RATE = 12, 2e-3
NEWS_IN_STEP, REHEARSED_IN_STEP = 32, 2
NEWS_WEIGHT = 4  # A sentence has a few pairs, and a document hundreds.
# Chosen on dev: the highest at which MAVEN-ERE's recall reaches 15%.
THRESHOLDS = {"cause": 0.37, "causedBy": 0.37}

Run = tuple[PairTargets, Floats]  # with its mentions' vectors


def learn_causes(backend: TorchBackend, data: Path) -> None:
    news = _runs(backend, [corpora.news_causes(data, "train")], labels_decide=True)
    rehearsed = _runs(backend, corpora.rehearsed_links(data), labels_decide=False)
    _fit(backend.network.pairs, news, rehearsed)
    config = backend.config
    backend.config = replace(config, link_thresholds=config.link_thresholds | THRESHOLDS)


def _runs(backend: TorchBackend, sources: corpora.Sources, labels_decide: bool) -> list[Run]:
    """The head's beliefs are the targets, within what the labels allow if those decide."""
    config = backend.config
    labels = LinkLabels(Entailment.by_name(Ontology.load()), config.outcomes)
    dataset = Dataset(sources, config, backend.tokenizer, labels)
    wanted = np.concatenate([run.positions for run in dataset.pairs])
    words, runs = encode(backend, dataset.pieces, np.inf, wanted), []
    for run in dataset.pairs:
        beliefs = torch.from_numpy(run.predict(backend, words))
        if labels_decide:
            beliefs = normalize((beliefs + 1e-9) * torch.from_numpy(run.allowed), p=1)
        runs.append(
            (replace(run, soft_targets=beliefs.numpy()), words.vectors[words.rows(run.positions)])
        )
    return runs


def _fit(head: torch.nn.Module, news: Sequence[Run], rehearsed: Sequence[Run]) -> None:
    torch.manual_seed(0)
    random, device = np.random.default_rng(0), head.outcome.bias.device
    steps = EPOCHS * len(news) // NEWS_IN_STEP
    optimizer = torch.optim.AdamW(head.train().parameters(), RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min(n / 20, 1 - n / steps))
    for _ in range(steps):
        for runs, size, weight in (
            (news, NEWS_IN_STEP, NEWS_WEIGHT),
            (rehearsed, REHEARSED_IN_STEP, 1),
        ):
            batch, vectors = zip(*(runs[n] for n in random.choice(len(runs), size)), strict=True)
            targets = np.concatenate([run.soft_targets for run in batch])
            arrays = (targets, np.concatenate(vectors), *pair_inputs(batch))
            targets, *inputs = (torch.from_numpy(each).to(device) for each in arrays)
            (-weight * (targets * head(*inputs).log_softmax(-1)).sum() / 1000).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    head.eval()
