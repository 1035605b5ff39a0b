"""Runs a model's folder in torch, which is how `populate` uses a GPU."""

import torch
from transformers import AutoConfig, AutoModel

from ontokit.errors import ModelError
from ontokit.model.folder import Model
from ontokit.model.pieces import load_tokenizer
from ontokit.model.torch.network import Network, TorchBackend


class DeviceBackend(TorchBackend):
    """Runs in float32, since in bfloat16 the size of a batch would change the confidences."""

    precise = True

    def __init__(self, model: Model, device: str) -> None:
        try:
            torch.zeros(1, device=device)
        except (RuntimeError, AssertionError, ImportError) as error:
            cause = str(error).partition("\n")[0]
            raise ModelError(f"torch cannot use the device {device!r}: {cause}") from None
        tokenizer = load_tokenizer(model.tokenizer())
        super().__init__(_network(model).to(device), model.config, tokenizer)


def _network(model: Model) -> Network:
    config, weights = model.config, model.weights()
    # The first number in a weight's name is its layer's.
    layers = {next(filter(str.isdigit, n.split(".")), "0") for n in weights if "encoder." in n}
    try:
        shape = AutoConfig.from_pretrained(config.encoder, revision=config.revision)
    except (OSError, ValueError) as error:
        raise ModelError(f"torch needs the config of {config.encoder}: {error}") from None
    shape.num_hidden_layers = len(layers)
    encoder = AutoModel.from_config(shape, dtype="float32")
    if getattr(encoder, "pooler", None):
        encoder.pooler = None
    network = Network(encoder, config)
    network.load_state_dict({name: torch.tensor(weights[name]) for name in network.state_dict()})
    return network
