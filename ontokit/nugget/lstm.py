"""A two-layer LSTM that tags triggers (section 3.3). Ours reads in both directions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ontokit.nugget.neural import Batch, NeuralMember
from ontokit.nugget.tagging import Span

_SENTENCES_AT_ONCE = 32


class Lstm(NeuralMember):
    def build(self, width: int) -> None:
        size, dropout = self.task.settings.width, self.task.settings.dropout
        self.layers = nn.LSTM(width, size, 2, batch_first=True, dropout=dropout, bidirectional=True)
        self.output = nn.Linear(2 * size, len(self.task.labels))

    def forward(self, vectors: Tensor) -> Tensor:
        """[sentences, length, width] to [words, labels]."""
        logits: Tensor = self.output(self.dropout(self.layers(vectors)[0]))
        return logits.flatten(0, 1)

    def batches(self, spans: Sequence[Span], order: np.random.Generator) -> Iterator[Batch]:
        """Sentences of exactly one length, so that there is no padding to read."""
        by_length = defaultdict(list)
        for number, span in enumerate(spans):
            if span.first == 0:
                by_length[len(span.sentence)].append(number)
        groups = [
            some[:, None] + np.arange(length)
            for length, starts in by_length.items()
            for some in np.array_split(
                order.permutation(starts), -(-len(starts) // _SENTENCES_AT_ONCE)
            )
        ]
        for index in order.permutation(len(groups)):
            yield groups[index].ravel(), (torch.from_numpy(groups[index]),)
