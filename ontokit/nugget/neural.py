"""What the LSTM and the CNN share: how words become vectors, and how a network is trained."""

import logging
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from ontokit.model.pieces import Floats, Ints
from ontokit.model.weights import Tensors, pack, unpack
from ontokit.nugget.member import Examples, Task
from ontokit.nugget.tagging import Span

log = logging.getLogger(__name__)

# The columns that get a learned vector beside the word's, and their widths.
_EXTRAS = {"tag": 20, "entity": 8, "relation": 20, "modal": 8, "position": 8}
_TOPIC_WIDTH = 32
_WORD_DROPOUT = 0.2

# The numbers of some spans, and what the network takes for them.
Batch = tuple[Ints, tuple[Tensor, ...]]


class NeuralMember(nn.Module, ABC):
    """A member that is a network. A word's vector is its pretrained one plus a learned change."""

    def __init__(self, task: Task, state: Tensors) -> None:
        super().__init__()
        self.task = task
        known: dict[str, list[str]] = unpack(state["vocabulary"])
        self._ids = {c: {value: n for n, value in enumerate(known[c], 1)} for c in known}
        widths = {"word": task.vectors.width, **_EXTRAS}
        self.tables = nn.ModuleList(nn.Embedding(len(known[c]) + 1, widths[c], 0) for c in widths)
        nn.init.zeros_(self.tables[0].get_parameter("weight"))
        self.dropout = nn.Dropout(task.settings.dropout)
        self.topics = nn.Linear(task.vectors.width, _TOPIC_WIDTH)
        self.build(sum(widths.values()) + _TOPIC_WIDTH)
        if weights := {k: torch.tensor(v) for k, v in state.items() if k != "vocabulary"}:
            self.load_state_dict(weights)

    @abstractmethod
    def build(self, width: int) -> None:
        """Make the layers that follow vectors of `width`."""

    @abstractmethod
    def batches(self, spans: Sequence[Span], order: np.random.Generator) -> Iterator[Batch]:
        """Inputs for `forward`: places in what `read` gives, then whatever else it needs."""

    def read(self, spans: Sequence[Span]) -> tuple[Tensor, Tensor]:
        """The ids of the words of the spans' sentences, end to end, and the pretrained vectors.

        A word's last two ids are rows of those vectors: its own, and the mean of its document's
        topic. A row of zeros follows the words, as padding.
        """
        sentences = dict.fromkeys(span.sentence for span in spans)
        words = dict.fromkeys(["", *(w for each in sentences for w in each.columns["word"])])
        lookups = [*self._ids.items(), ("word", {word: n for n, word in enumerate(words)})]
        ids = [
            [*(known.get(value, 0) for each in sentences for value in each.columns[column]), 0]
            for column, known in lookups
        ]
        topics = {t: n for n, t in enumerate(dict.fromkeys(s.topic for s in sentences), len(words))}
        ids.append([*(topics[each.topic] for each in sentences for _ in each.starts), 0])
        means = [self.task.vectors(topic or [""]).mean(0) for topic in topics]
        pretrained = np.vstack([self.task.vectors(list(words)), *means])
        return torch.tensor(ids).T, torch.from_numpy(pretrained)

    def embed(self, ids: Tensor, pretrained: Tensor) -> Tensor:
        change, *extras = (table(ids[..., n]) for n, table in enumerate(self.tables))
        if self.training:
            change = change * (torch.rand(*change.shape[:-1], 1) > _WORD_DROPOUT)
        word, topic = pretrained[ids[..., -2]] + change, self.topics(pretrained[ids[..., -1]])
        vectors: Tensor = self.dropout(torch.cat([word, topic, *extras], -1))
        return vectors

    def logits(
        self, spans: Sequence[Span], order: np.random.Generator
    ) -> Iterator[tuple[Ints, Tensor]]:
        ids, pretrained = self.read(spans)
        for numbers, (places, *rest) in self.batches(spans, order):
            yield numbers, self(self.embed(ids[places], pretrained), *rest)

    def scores(self, spans: Sequence[Span]) -> Floats:
        self.eval()
        scores = np.zeros((len(spans), len(self.task.labels)), dtype=np.float32)
        with torch.inference_mode():
            for numbers, logits in self.logits(spans, np.random.default_rng(0)):
                scores[numbers] = logits.softmax(-1).numpy()
        return scores

    @classmethod
    def fit(cls, task: Task, train: Examples, dev: Examples) -> Tensors:
        """Train with Adam, and keep the running mean of the weights that does best on dev."""
        settings, state = task.settings, {"vocabulary": pack(_vocabulary(train.spans))}
        torch.manual_seed(settings.seed)
        order = np.random.default_rng(settings.seed)
        network, averaged = cls(task, state), cls(task, state)
        optimiser = torch.optim.Adam(network.parameters(), settings.learning_rate, fused=True)
        labels = torch.from_numpy(train.labels)
        # The loss on a label that is never taught only grows, and would stop training early.
        taught = np.isin(dev.labels, train.labels)
        dev = Examples([*compress(dev.spans, taught)], dev.labels[taught]) if any(taught) else train
        least, waited, steps = np.inf, 0, 0
        for epoch in range(1, settings.epochs + 1):
            for numbers, logits in network.logits(train.spans, order):
                optimiser.zero_grad()
                # Summed, so that a short batch counts for little.
                nn.functional.cross_entropy(logits, labels[numbers], reduction="sum").backward()
                optimiser.step()
                averaged._follow(network, max(0.005, 10 / (10 + steps)))
                steps += 1
            right = averaged.scores(dev.spans)[np.arange(len(dev.spans)), dev.labels]
            loss, waited = float(-np.log(right + 1e-6).mean()), waited + 1
            log.debug("epoch %d: dev loss %.4f", epoch, loss)
            if loss < least:
                least, waited = loss, 0
                state |= {k: v.numpy().copy() for k, v in averaged.state_dict().items()}
            if waited >= settings.patience:
                break
        return state

    @torch.no_grad()
    def _follow(self, other: Self, share: float) -> None:
        for own, theirs in zip(self.parameters(), other.parameters(), strict=True):
            own.lerp_(theirs, share)


def sentence_starts(spans: Sequence[Span]) -> Ints:
    """Where each span's sentence starts in what `NeuralMember.read` gives."""
    sentences = dict.fromkeys(span.sentence for span in spans)
    starts = dict(zip(sentences, accumulate(map(len, sentences), initial=0), strict=False))
    return np.array([starts[span.sentence] for span in spans], dtype=np.int64)


def _vocabulary(spans: Sequence[Span]) -> dict[str, list[str]]:
    sentences = dict.fromkeys(span.sentence for span in spans)
    counts = {c: Counter(v for s in sentences for v in s.columns[c]) for c in ("word", *_EXTRAS)}
    return {column: [v for v, n in counts[column].items() if n > 2] for column in counts}
