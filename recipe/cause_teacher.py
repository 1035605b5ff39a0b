"""A large model that reads a whole document, and says which of its events are causally linked.

The small model reads a sentence at a time, and the labelled documents are too few for it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from steps import take_steps
from teacher import large_encoder, large_tokenizer
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ontokit.model.pieces import Bools, Floats, Ints
from ontokit.model.torch.network import fast_precision
from ontokit.model.torch.pair_head import PairHead
from ontokit.training.data.targets import PairTargets
from ontokit.training.objective import PAIRS_IN_DOCUMENT

FROZEN_LAYERS = 4
RATE, HEAD_RATE = 5e-5, 1.5e-3
EPOCHS, RUNS_IN_STEP = 5, 2
WINDOW = 400  # the most pieces that it reads at once
MARGIN = 100  # the characters that it reads after a run's last mention


class Question(NamedTuple):
    """One run of pairs in its document."""

    text: str
    starts: list[int]  # of the run's mentions, in characters
    run: PairTargets


class CauseTeacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self._tokenizer = large_encoder(FROZEN_LAYERS), large_tokenizer()
        self.pairs = PairHead(self.encoder.config.hidden_size, outcomes=2)
        self.pairs.mention[0].p = 0.2  # Its encoder is trained too, and needs less dropout.
        self.pairs.outcome.bias.data[:] = torch.tensor([1.5, -1.5])  # Few pairs are causal.

    def learn(
        self, answered: Sequence[tuple[Question, Bools]], seed: int, checkpoint: Path
    ) -> None:
        """Each question comes with which of its pairs are causal."""

        def loss(numbers: Ints) -> Tensor:
            questions, answers = zip(*(answered[number] for number in numbers), strict=True)
            logits = torch.cat([self(each) for each in questions])
            wanted = self._tensor(np.concatenate(answers)).long()
            return cross_entropy(logits, wanted, reduction="sum") / PAIRS_IN_DOCUMENT

        random = np.random.default_rng(seed)
        order = np.concatenate([random.permutation(len(answered)) for _ in range(EPOCHS)])
        steps = np.array_split(order, len(order) // RUNS_IN_STEP)
        rates = {self.encoder: RATE, self.pairs: HEAD_RATE}
        take_steps(self.train(), rates, loss, steps, checkpoint)

    @torch.no_grad()
    def chances(self, question: Question) -> Floats:
        """That each pair is causal, in either direction."""
        return self(question).softmax(-1)[:, 1].cpu().numpy()

    def forward(self, question: Question) -> Tensor:
        tokenizer, (text, starts, run) = self._tokenizer, question
        read = text[: max(starts) + MARGIN]
        pieces = tokenizer(
            read, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        places = np.searchsorted([end for _, end in pieces.offset_mapping], starts, "right")
        windows = np.array_split(pieces.input_ids, -(-len(pieces.input_ids) // WINDOW))
        vectors = torch.cat([self._read(each) for each in windows])[self._tensor(places)]
        return self.pairs(vectors, self._tensor(run.pairs), self._tensor(run.features))

    def _read(self, window: Ints) -> Tensor:
        tokenizer = self._tokenizer
        ids = self._tensor(np.array([[tokenizer.cls_token_id, *window, tokenizer.sep_token_id]]))
        with fast_precision(ids.device):
            return self.encoder(ids).last_hidden_state[0, 1:-1].float()

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.pairs.outcome.bias.device)
