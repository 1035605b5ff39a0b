"""Fits the guess's two networks to the cases of the episodes."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from uses.episodes import Pairs

from ontokit.model.pieces import Bools, Floats
from ontokit.model.weights import Tensors

# Each source's share of the loss.
SHARES = {"maven": 1.0, "news": 1.0, "senses": 0.5, "judged": 1.0}
_MEMBERS, _HIDDEN = 4, 16  # A network is the mean of several, which is steadier than one.
_HEAVIEST, _NOISE = 100, 0.15
_STEPS, _BATCH, _RATE, _DECAY = 3000, 1024, 1e-2, 0.05


def fit(sources: Mapping[str, Pairs]) -> Tensors:
    spelling, sense, right = (
        np.concatenate([getattr(each, part) for each in sources.values()])
        for part in ("spelling", "sense", "right")
    )
    # Cases are drawn by their source's share, and the loss undoes the thinning of the easy ones.
    sizes = [len(each.right) for each in sources.values()]
    shares = np.repeat([SHARES[name] / len(each.right) for name, each in sources.items()], sizes)
    weights = torch.from_numpy(np.concatenate([each.weights for each in sources.values()])).float()
    networks = {"spelling": spelling, "sense": np.hstack([spelling, sense])}
    return {
        f"{name}.{part}": np.ascontiguousarray(value, dtype=np.float32)
        for name, cues in networks.items()
        for part, value in _network(
            cues, right, shares / shares.sum(), weights.clamp(max=_HEAVIEST)
        ).items()
    }


def _network(cues: Floats, right: Bools, shares: Floats, weights: Tensor) -> Tensors:
    torch.manual_seed(0)
    # By the deviation, a rare cue would be scaled up until it drowned the rest.
    centre, spread = cues.mean(0), np.ptp(cues, axis=0) / 4
    inputs, targets = torch.from_numpy((cues - centre) / spread), torch.from_numpy(right).float()
    width = _MEMBERS * _HIDDEN
    hidden, output = torch.nn.Linear(cues.shape[1], width), torch.zeros(width, requires_grad=True)
    bias = torch.zeros(_MEMBERS, requires_grad=True)
    optimizer = torch.optim.AdamW([*hidden.parameters(), output, bias], _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _STEPS)
    for batch in np.random.default_rng(0).choice(len(cues), (_STEPS, _BATCH), p=shares):
        members = (
            hidden(inputs[batch] + _NOISE * torch.randn(_BATCH, cues.shape[1])).tanh() * output
        ).view(_BATCH, _MEMBERS, -1).sum(2) + bias
        optimizer.zero_grad()
        wanted = targets[batch, None].expand_as(members)
        binary_cross_entropy_with_logits(members, wanted, weights[batch, None]).backward()
        optimizer.step()
        schedule.step()
    matrix = _array(hidden.weight).T / spread[:, None]
    return {
        "hidden": matrix,
        "hidden_bias": _array(hidden.bias) - centre @ matrix,
        "output": _array(output) / _MEMBERS,
        "bias": _array(bias).mean(keepdims=True),
    }


def _array(tensor: Tensor) -> Floats:
    return tensor.detach().numpy()
