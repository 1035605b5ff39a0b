"""Writes a trained network as a model folder that runs without torch."""

import logging
import shutil
import warnings
from copy import deepcopy
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np
import onnx_ir as ir
import torch
from safetensors.numpy import save
from torch import Tensor, nn
from transformers import AttentionInterface

from ontokit.model.config import FORMAT, Config
from ontokit.model.folder import GRAPHS, TOKENIZER, WEIGHTS, Model, write_config
from ontokit.model.pairs import FEATURES_OF_PAIR
from ontokit.model.pieces import Pieces
from ontokit.model.torch.network import Network
from ontokit.model.torch.pair_head import PairHead
from ontokit.model.torch.role_head import RoleHead
from ontokit.model.weights import difference
from ontokit.training.encoder import Encoder
from ontokit.training.fused_layers import FusedLstm, Int8Linear, fused_attention

_CALIBRATION_SENTENCES = 400


def export(
    network: Network,
    config: Config,
    encoder: Encoder,
    text: Pieces,
    folder: Path,
    start: Model | None = None,
    same_encoder: bool = False,
) -> None:
    """Write the model's files into `folder`. `text` shows the ranges that int8 must hold.

    Graphs hold no weights, so those of the model `start` serve for heads of the same shape. Its
    encoder's holds the ranges, and so serves only for the `same_encoder`.
    """
    network = deepcopy(network).cpu().eval().requires_grad_(False)
    network.prototypes.copy_(network.propagated())
    weights = {name: value.contiguous().numpy() for name, value in network.state_dict().items()}
    if start and not network.embedding:  # New types use the relations' matrices.
        weights |= {n: value for n, value in start.heads().items() if n.startswith("embedding.")}
    network.embedding = None
    makers = {
        "encoder": partial(_encoder_graph, network, text, config.window),
        "links": partial(_links_graph, network),
        "roles": partial(_roles_graph, network),
    }
    old = _shapes(start.config) if start else {}
    names = {}
    for name, shape in _shapes(config).items():
        if start and shape == old.get(name) and (same_encoder or name != "encoder"):
            shutil.copyfile(start.file(GRAPHS[name]), folder / GRAPHS[name])
            names[name] = start.graph_weights[name]
        else:
            names[name] = _remove_weights(graph := makers[name](), weights)
            ir.save(graph, folder / GRAPHS[name])
    (folder / WEIGHTS).write_bytes(save(difference(weights, encoder.published_weights())))
    if not config.revision:
        encoder.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    write_config(folder, {"format": FORMAT, **asdict(config), "graphs": names})


def export_encoder(
    reader: nn.Module, config: Config, encoder: Encoder, text: Pieces, folder: Path
) -> None:
    """As `export`, for any module that has an `encoder` and makes scores and vectors from ids."""
    network = cast(Network, deepcopy(reader).eval().requires_grad_(False))
    weights = {name: value.contiguous().numpy() for name, value in network.state_dict().items()}
    names = _remove_weights(graph := _encoder_graph(network, text, config.window), weights)
    ir.save(graph, folder / GRAPHS["encoder"])
    (folder / WEIGHTS).write_bytes(save(difference(weights, encoder.published_weights())))
    write_config(folder, asdict(config) | {"graphs": {"encoder": names}})


def _shapes(config: Config) -> dict[str, object]:
    """The graphs that a model has, and what decides the shape of each."""
    heads = {"links": len(config.outcomes), "roles": len(config.roles)}
    encoder = len(config.types), config.columns, bool(config.roles)
    return {"encoder": encoder} | {name: size for name, size in heads.items() if size}


def _encoder_graph(network: Network, text: Pieces, window: int) -> ir.Model:
    network.encoder.set_attn_implementation("eager")
    for name, (low, high) in _input_ranges(network, text, window).items():
        network.set_submodule(name, Int8Linear(network.get_submodule(name), low, high))
    if network.encoder.config.model_type == "bert":  # Others may add a mask or a bias.
        AttentionInterface.register("onnx", fused_attention)
        network.encoder.set_attn_implementation("onnx")
    ids = torch.full((2, 9), int(text.ids[0]))
    return _graph(network, {"ids": (ids, {0: "batch", 1: "length"})})


def _links_graph(network: Network) -> ir.Model:
    assert network.pairs
    inputs = {
        "vectors": (torch.zeros(3, network.project.in_features), {0: "mentions"}),
        "pairs": (torch.zeros(5, 2, dtype=torch.long), {0: "count"}),
        "features": (torch.zeros(5, FEATURES_OF_PAIR, dtype=torch.long), {0: "count"}),
    }
    return _graph(_PairProbabilities(network.pairs).eval(), inputs)


def _roles_graph(network: Network) -> ir.Model:
    assert network.roles
    sentences = {0: "sentences", 1: "words"}
    inputs = {
        "vectors": (torch.zeros(2, 7, network.project.in_features), sentences),
        "shapes": (torch.zeros(2, 7, dtype=torch.long), sentences),
        "triggers": (torch.zeros(3, 2, dtype=torch.long), {0: "triggers"}),
    }
    return _graph(_RoleProbabilities(network.roles).eval(), inputs)


class _PairProbabilities(nn.Module):
    def __init__(self, pairs: PairHead) -> None:
        super().__init__()
        self.pairs = pairs

    def forward(self, vectors: Tensor, pairs: Tensor, features: Tensor) -> Tensor:
        return torch.softmax(self.pairs(vectors, pairs, features), -1)


class _RoleProbabilities(nn.Module):
    def __init__(self, roles: RoleHead) -> None:
        super().__init__()
        self.roles = roles
        roles.sentence, roles.event = FusedLstm(roles.sentence), FusedLstm(roles.event)

    def forward(self, vectors: Tensor, shapes: Tensor, triggers: Tensor) -> tuple[Tensor, Tensor]:
        logits, tags = self.roles(vectors, shapes, triggers)
        return logits.sigmoid(), tags


def _input_ranges(network: Network, text: Pieces, size: int) -> dict[str, tuple[float, float]]:
    """For each large linear layer, the range that holds its input on nearly all sentences."""
    seen: dict[str, list[tuple[float, float]]] = {}

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen.setdefault(name, []).append((inputs[0].min().item(), inputs[0].max().item()))

    # The hooks go with their layers, which the caller replaces.
    for name, layer in network.named_modules():
        if isinstance(layer, nn.Linear) and name.startswith(("encoder.", "project")):
            layer.register_forward_pre_hook(partial(record, name))
    for window in np.random.default_rng(0).permutation(text.windows(size))[:_CALIBRATION_SENTENCES]:
        network(torch.from_numpy(text.batch(window[None])[0]))
    limits = {name: np.quantile(ranges, [0.02, 0.98], axis=0) for name, ranges in seen.items()}
    return {name: (min(0, float(q[0, 0])), max(0, float(q[1, 1]))) for name, q in limits.items()}


def _graph(module: nn.Module, inputs: dict[str, tuple[Tensor, dict[int, str]]]) -> ir.Model:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        # Optimising would fold the weights into nameless constants; ONNX Runtime does it later.
        program = torch.onnx.export(
            module,
            tuple(example for example, _ in inputs.values()),
            input_names=list(inputs),
            dynamic_shapes=tuple(shape for _, shape in inputs.values()),
            opset_version=23,
            optimize=False,
            verbose=False,
        )
    assert program
    return program.model


def _remove_weights(model: ir.Model, weights: dict[str, Any]) -> list[str]:
    """Leave only the names of the weights in the graph, and return them."""
    for tidy in (
        ir.passes.common.RemoveUnusedNodesPass(),
        ir.passes.common.ClearMetadataAndDocStringPass(),  # It holds paths of this machine.
    ):
        tidy(model)
    names = []
    for name, value in model.graph.initializers.items():
        if name in weights or name.endswith((".bytes", ".steps")):
            tensor = value.const_value
            assert tensor is not None
            value.const_value = ir.ExternalTensor(
                WEIGHTS,
                0,
                tensor.nbytes,
                tensor.dtype,
                shape=ir.Shape(tensor.numpy().shape),
                name=name,
            )
            names.append(name)
    return names
