"""Learns word vectors whose product says whether two triggers of a story name one event.

A thesaurus does not know that "homicide" goes with "dead", nor that "arrested" and "charged" are
two events. A small network learns it from written lists, and extends it to words that they lack.
"""

from itertools import chain
from pathlib import Path

import numpy as np
import torch
from thesaurus import embed
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from ontokit.coreference.summaries import head_of
from ontokit.coreference.words import meanings
from ontokit.model.vectors import unit

LISTS = Path(__file__).with_name("alike") / "event-words.txt"
_ENCODER, _DIMENSION = "sentence-transformers/all-MiniLM-L6-v2", 64
_EPOCHS, _STORIES_IN_STEP, _RATE = 20, 16, 3e-3
_INPUT_SCALE = 4  # Unit vectors are too small for the layers' first weights.

Story = list[list[str]]  # the words of each of its events


def usage_vectors(common: list[str]) -> tuple[list[str], np.ndarray]:
    """The `common` words and those of the lists, and a vector of bytes for each."""
    stories = _stories()
    listed = chain.from_iterable(chain.from_iterable(stories))
    rows = {form: row for row, form in enumerate(dict.fromkeys([*common, *listed]))}
    torch.manual_seed(0)
    network = _Usages(list(rows))
    _fit(network, stories, rows)
    with torch.no_grad():
        found = network.eval()(torch.arange(len(rows))).numpy()
    return list(rows), np.rint(found * 127 / np.abs(found).max()).astype(np.int8)


class _Usages(nn.Module):
    """What the encoder and the thesaurus say of a form, plus a correction for its stem."""

    def __init__(self, forms: list[str]) -> None:
        super().__init__()
        encoded, heads = embed(forms, _ENCODER), list(map(head_of, forms))
        inputs = np.hstack([unit(encoded - encoded.mean(0)), unit(meanings(heads))])
        self.inputs = _INPUT_SCALE * torch.from_numpy(inputs).float()
        self.heads = torch.from_numpy(np.unique(heads, return_inverse=True)[1])
        self.layers = nn.Sequential(
            nn.Dropout(0.3), nn.Linear(inputs.shape[1], 512), nn.GELU(), nn.Linear(512, _DIMENSION)
        )
        self.corrections = nn.Parameter(torch.zeros(len(set(heads)), _DIMENSION))
        # Most words have no correction, so the layers must often do without one.
        self.without = nn.Dropout1d(0.5)
        self.bias = nn.Parameter(torch.tensor(-2.0))

    def forward(self, rows: Tensor) -> Tensor:
        return self.layers(self.inputs[rows]) + self.without(self.corrections[self.heads[rows]])


def _fit(network: _Usages, stories: list[Story], rows: dict[str, int]) -> None:
    """The other events of a word's own story count as much as all the step's other stories."""
    random, steps = np.random.default_rng(0), _EPOCHS * len(stories) // _STORIES_IN_STEP
    optimizer = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min(n / 20, 1 - n / steps))
    for _ in range(steps):
        words = [
            (rows[word], story, event)
            for story in random.choice(len(stories), _STORIES_IN_STEP, replace=False).tolist()
            for event, own in enumerate(stories[story])
            for word in own
        ]
        columns = torch.tensor(words).T
        same_word, same_story, same_place = (each[:, None] == each for each in columns)
        weights = torch.where(same_story, 1, 1 / _STORIES_IN_STEP) * ~same_word
        vectors = network(columns[0])
        logits, targets = vectors @ vectors.T + network.bias, (same_story & same_place).float()
        binary_cross_entropy_with_logits(logits, targets, weights / weights.mean()).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def _stories() -> list[Story]:
    lines = (line for line in LISTS.read_text("utf-8").splitlines() if not line.startswith("#"))
    return [[event.split(", ") for event in line.partition(": ")[2].split("; ")] for line in lines]
