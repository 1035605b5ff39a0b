"""A convolutional network that gives a trigger its type or its realis (sections 4.2 and 5.2)."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ontokit.nugget.neural import Batch, NeuralMember, sentence_starts
from ontokit.nugget.tagging import Span

_REACH = 16  # words that are read on each side of the trigger's first
_DISTANCE_WIDTH = 16
_SPANS_AT_ONCE = 32


class Cnn(NeuralMember):
    def build(self, width: int) -> None:
        size, kernels = self.task.settings.width, self.task.settings.kernels
        self.distances = nn.Embedding(2 * _REACH + 1, _DISTANCE_WIDTH)
        self.convolution = nn.Conv1d(width + _DISTANCE_WIDTH, kernels, 3, padding=1)
        self.perceptron = nn.Sequential(
            self.dropout,
            *(nn.Linear(2 * kernels + width, size), nn.ReLU(), nn.Linear(size, size), nn.ReLU()),
            nn.Linear(size, len(self.task.labels)),
        )

    def forward(self, vectors: Tensor, distances: Tensor) -> Tensor:
        """Pools over the window and over the trigger, and adds the trigger's first word."""
        inputs = torch.cat([vectors, self.distances(distances + _REACH)], -1)
        maps = self.convolution(inputs.transpose(1, 2)).relu()
        pooled = [maps.amax(-1), (maps * (distances == 0)[:, None]).amax(-1), vectors[:, _REACH]]
        logits: Tensor = self.perceptron(torch.cat(pooled, -1))
        return logits

    def batches(self, spans: Sequence[Span], order: np.random.Generator) -> Iterator[Batch]:
        bounds = np.array([(span.first, span.end, len(span.sentence)) for span in spans])
        first, end, length = bounds.T[..., None]
        at = first + np.arange(-_REACH, _REACH + 1)
        places = np.where((at >= 0) & (at < length), at + sentence_starts(spans)[:, None], -1)
        distances = at - at.clip(first, end - 1)
        for some in np.array_split(order.permutation(len(spans)), -(-len(spans) // _SPANS_AT_ONCE)):
            yield some, (torch.from_numpy(places[some]), torch.from_numpy(distances[some]))
