"""Teaches the pair head causes, on the finished encoder's vectors.

The third phase teaches it those in sentences of news, and the fifth those in whole documents. Its
own beliefs keep what it knew of order, and of which event is the cause.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import corpora
import numpy as np
import torch
from cause_teacher import CauseTeacher, Question
from torch.nn.functional import normalize

from ontokit import Ontology, Populator
from ontokit.atomic import replacing
from ontokit.corpus import Document
from ontokit.evaluation.link_labels import LinkLabels
from ontokit.model.encoding import encode
from ontokit.model.pieces import Bools, Floats
from ontokit.model.torch.network import TorchBackend
from ontokit.reasoning.entailment import Entailment
from ontokit.training.data.targets import Dataset, PairTargets
from ontokit.training.objective import pair_inputs

RATE = 2e-3
NEWS_EPOCHS, ARTICLE_EPOCHS = 12, 3
TEACHERS = 2  # One varies much with its seed.
NEWS_WEIGHT = 4  # A sentence has a few pairs, and a document hundreds.
# The head sees all of a document's mentions, so the articles are read with these in turn.
ONTOLOGIES = ("maven", "ontoevent", "maven")
# Chosen on dev, for the best precision at which MAVEN-ERE's recall reaches 15%.
THRESHOLDS = {"cause": 0.3, "causedBy": 0.3}
CROWDING = {"cause": 0.7, "causedBy": 0.7}

_ENTAILMENT = Entailment.by_name(Ontology.load())

Run = tuple[PairTargets, Floats]  # with its mentions' vectors


class Pool(NamedTuple):
    runs: Sequence[Run]
    in_step: int
    weight: float = 1


def learn_news_causes(backend: TorchBackend, data: Path) -> None:
    news = Pool(_news(backend, data), 32, NEWS_WEIGHT)
    rehearsed = _runs(backend, _dataset(backend, corpora.rehearsed_links(data)))
    _fit(backend.network.pairs, [news, Pool(rehearsed, 2)], NEWS_EPOCHS)


def learn_document_causes(backend: TorchBackend, model: Path, data: Path, work: Path) -> None:
    """From teachers, among the events that `model` finds in unlabelled articles."""
    articles = _dataset(backend, [list(_with_events(corpora.articles(data), model))])
    labelled = _dataset(backend, [corpora.causal_documents(data)])
    opinions = [_opinion(backend, labelled, articles, seed, work) for seed in range(TEACHERS)]
    means = (np.mean(each, axis=0) for each in zip(*opinions, strict=True))
    causal, entails = _causal_outcomes(backend), _entails(backend)
    taught = [
        (
            replace(run, soft_targets=with_chance(run.soft_targets, causal, entails, chances)),
            vectors,
        )
        for (run, vectors), chances in zip(_runs(backend, articles), means, strict=True)
    ]
    pools = [Pool(taught, 4), Pool(_news(backend, data), 16, NEWS_WEIGHT)]
    _fit(backend.network.pairs, pools, ARTICLE_EPOCHS)
    config = backend.config
    backend.config = replace(
        config,
        link_thresholds=config.link_thresholds | THRESHOLDS,
        crowding=config.crowding | CROWDING,
    )


def with_chance(beliefs: Floats, causal: Bools, entails: Floats, chances: Floats) -> Floats:
    """The `causal` outcomes together get `chances`, and keep their proportions.

    What one loses goes to the outcome that it entails: an event that is no cause still comes first.
    """
    causes = chances[:, None] * _within(beliefs, causal)
    lost = ((beliefs - causes) * causal).clip(0)
    return causes + (1 - chances[:, None]) * _within(beliefs + lost @ entails, ~causal)


def _within(beliefs: Floats, allowed: Bools) -> Floats:
    return normalize(torch.from_numpy((beliefs + 1e-9) * allowed), p=1).numpy()


def _with_events(documents: list[Document], model: Path) -> Iterator[Document]:
    for number, ontology in enumerate(ONTOLOGIES):
        populator = Populator(ontology, model, links=False)
        for each in populator.read(documents[number :: len(ONTOLOGIES)]):
            # A dataset has pairs only for the documents that say something of links.
            yield replace(corpora.untyped(each), exhaustive=("causal",))


def _opinion(
    backend: TorchBackend, labelled: Dataset, articles: Dataset, seed: int, work: Path
) -> list[Floats]:
    """One teacher's chances for each run of the articles. They are kept in `work`."""
    if not (kept := work / f"causes {seed}.npz").exists():
        torch.manual_seed(seed)
        teacher = CauseTeacher().to(backend.network.radius.device)
        causal = _causal_outcomes(backend)
        answered = [(each, each.run.allowed[:, causal].any(1)) for each in _questions(labelled)]
        teacher.learn(answered, seed, work / f"teacher {seed}.pt")
        with replacing(kept) as stream:
            np.savez(stream, *map(teacher.chances, _questions(articles)))
    return list(np.load(kept).values())


def _questions(dataset: Dataset) -> Iterator[Question]:
    for run in dataset.pairs:
        texts, starts, _ = dataset.pieces.places(run.positions)
        yield Question(dataset.documents[texts[0]].text, starts, run)


def _causal_outcomes(backend: TorchBackend) -> Bools:
    return _ENTAILMENT.matrix(backend.config.outcomes, [("causal", True)])[:, 0] > 0


def _entails(backend: TorchBackend) -> Floats:
    """Which outcome entails which. The first is "no relation", which none does."""
    outcomes = backend.config.outcomes
    return np.pad(_ENTAILMENT.matrix(outcomes, outcomes), ((0, 0), (1, 0)))


def _news(backend: TorchBackend, data: Path) -> list[Run]:
    """The labels say which pairs are causal, and which way."""
    causal, entails = _causal_outcomes(backend), _entails(backend)

    def labelled(run: PairTargets) -> PairTargets:
        chances = run.allowed[:, causal].any(1).astype(np.float32)
        beliefs = with_chance(run.soft_targets, causal, entails, chances)
        return replace(run, soft_targets=_within(beliefs, run.allowed))

    runs = _runs(backend, _dataset(backend, [corpora.news_causes(data, "train")]))
    return [(labelled(run), vectors) for run, vectors in runs]


def _dataset(backend: TorchBackend, sources: corpora.Sources) -> Dataset:
    labels = LinkLabels(_ENTAILMENT, backend.config.outcomes)
    return Dataset(sources, backend.config, backend.tokenizer, labels)


def _runs(backend: TorchBackend, dataset: Dataset) -> list[Run]:
    """With the head's own beliefs as the targets."""
    wanted = np.concatenate([run.positions for run in dataset.pairs])
    words = encode(backend, dataset.pieces, np.inf, wanted)
    return [
        (
            replace(run, soft_targets=run.predict(backend, words)),
            words.vectors[words.rows(run.positions)],
        )
        for run in dataset.pairs
    ]


def _fit(head: torch.nn.Module, pools: Sequence[Pool], epochs: int) -> None:
    """The epochs are those of the first pool."""
    torch.manual_seed(0)
    random, device = np.random.default_rng(0), head.outcome.bias.device
    steps = epochs * len(pools[0].runs) // pools[0].in_step
    optimizer = torch.optim.AdamW(head.train().parameters(), RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min(n / 20, 1 - n / steps))
    for _ in range(steps):
        for runs, size, weight in pools:
            batch, vectors = zip(*(runs[n] for n in random.choice(len(runs), size)), strict=True)
            targets = np.concatenate([run.soft_targets for run in batch])
            arrays = (targets, np.concatenate(vectors), *pair_inputs(batch))
            targets, *inputs = (torch.from_numpy(each).to(device) for each in arrays)
            (-weight * (targets * head(*inputs).log_softmax(-1)).sum() / 1000).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    head.eval()
