"""Warm start: training goes on from a model, and keeps what it knew where labels are missing.

The heads that have no labels are frozen, and so is the half of the encoder that the role head
reads. The upper half moves under the other heads, so `rehearsal` and `Anchored` hold it in place.
"""

from dataclasses import replace

import torch
from torch import Tensor, nn

from ontokit.model.config import Config
from ontokit.model.folder import Model
from ontokit.model.torch.backend import DeviceBackend
from ontokit.model.torch.network import Network
from ontokit.training.data.inheritance import Inheritance
from ontokit.training.data.schema import Schema
from ontokit.training.settings import Settings


class WarmStart:
    """What `model` passes on to one whose records label `own`."""

    def __init__(self, model: Model, own: Config, schema: Schema, device: str) -> None:
        self.teacher = DeviceBackend(model, device)
        self.teacher.network.requires_grad_(False)
        self.inheritance = Inheritance(model, own, schema)

    def settings(self, chosen: Settings) -> Settings:
        layers = self.teacher.network.encoder.config.num_hidden_layers
        return replace(chosen, layers=min(chosen.layers or layers, layers), teacher_share=0)

    def start_encoder(self, network: Network) -> None:
        old = self.teacher.network
        network.encoder.load_state_dict(old.encoder.state_dict(), strict=False)
        network.project.load_state_dict(old.project.state_dict())
        for module in network.encoder.modules():
            # Under noise, the vectors that are held to the old ones would shrink to their mean.
            if isinstance(module, nn.Dropout):
                module.p = 0.0
        _freeze_lower_half(network)

    @torch.no_grad()
    def start_heads(self, network: Network) -> None:
        """Copy the weights of each column and outcome that the old model has too."""
        self._copy_columns(network, *self.inheritance.columns)
        taught = torch.from_numpy(self.inheritance.taught).to(network.radius.device)
        types = len(network.radius)
        for weight in (network.prototypes, network.radius):
            _freeze_rows(weight, ~taught[:types])
        for weight in network.tags.parameters():
            _freeze_rows(weight, ~taught[types:])
        if network.pairs and (old := self.teacher.network.pairs):
            network.pairs.requires_grad_(bool(self.inheritance.own.outcomes))
            ours, theirs = self.inheritance.outcomes
            state = network.pairs.state_dict()
            for name, value in old.state_dict().items():
                if name.startswith("outcome."):
                    state[name][ours] = value[theirs]
                else:
                    state[name].copy_(value)

    @torch.no_grad()
    def restore_untaught(self, network: Network) -> None:
        """Undo the weight decay of the frozen columns."""
        taught = self.inheritance.taught
        same = dict(zip(*self.inheritance.columns, strict=True))
        ours = [column for column in same if not taught[column]]
        self._copy_columns(network, ours, [same[column] for column in ours])

    def _copy_columns(self, network: Network, ours: list[int], theirs: list[int]) -> None:
        old = self.teacher.network
        for to, source in zip(ours, theirs, strict=True):
            if to < len(network.radius):
                network.prototypes[to] = old.prototypes[source]
                network.radius[to] = old.radius[source]
            else:
                to, source = to - len(network.radius), source - len(old.radius)
                network.tags.weight[to] = old.tags.weight[source]
                network.tags.bias[to] = old.tags.bias[source]


def _freeze_lower_half(network: Network) -> None:
    """Freeze the weights that the middle layer depends on, unless the upper layers share them."""
    weights = [each for each in network.encoder.parameters() if each.requires_grad]
    ids = torch.zeros(1, 2, dtype=torch.long, device=network.radius.device)
    layers = network.encoder(ids, output_hidden_states=True).hidden_states
    gradients = torch.autograd.grad(layers[len(layers) // 2].sum(), weights, allow_unused=True)
    if any(gradient is None for gradient in gradients):
        for weight, gradient in zip(weights, gradients, strict=True):
            weight.requires_grad_(gradient is None)


def _freeze_rows(weight: Tensor, rows: Tensor) -> None:
    frozen = rows.nonzero()[:, 0]
    weight.register_hook(lambda gradient: gradient.index_fill(0, frozen, 0))
