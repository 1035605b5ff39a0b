"""A frozen encoder that reads each sentence once, however many runs ask for it."""

from functools import cache
from types import SimpleNamespace

import torch
from torch.nn.utils.rnn import pad_sequence

from ontokit.training.encoder import Encoder


class FrozenEncoder(Encoder):
    def load(self, layers):
        return _remembering(self.name, layers)


@cache
def _remembering(name, layers):
    return _Remembering(Encoder(name).load(layers).eval().requires_grad_(False))


class _Remembering(torch.nn.Module):
    """It has no weights as far as training can see, and so no dropout and small checkpoints."""

    def __init__(self, model):
        super().__init__()
        self.config, self._read, self._vectors = model.config, model.forward, {}

    def forward(self, ids, mask=None, **_):
        lengths = [ids.shape[1]] * len(ids) if mask is None else mask.sum(1).tolist()
        keys = [tuple(row[:length]) for row, length in zip(ids.tolist(), lengths, strict=True)]
        if new := [row for row, key in enumerate(keys) if key not in self._vectors]:
            hidden = self._read(ids[new].cpu(), None if mask is None else mask[new].cpu())[0]
            for row, vectors in zip(new, hidden, strict=True):
                self._vectors[keys[row]] = vectors[: lengths[row]].clone()
        hidden = pad_sequence([self._vectors[key] for key in keys], batch_first=True).to(ids.device)
        return SimpleNamespace(last_hidden_state=hidden, hidden_states=[hidden])
