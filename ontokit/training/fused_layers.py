"""Layers as single operators of ONNX Runtime. They can only be exported."""

from typing import Any

import torch
from torch import Tensor, nn


class Int8Linear(nn.Module):
    """A linear layer as ONNX Runtime's integer product.

    The input's scale is fixed here. Taken from each batch, it would tie a sentence's result to its
    neighbours.
    """

    bytes: Tensor
    steps: Tensor

    def __init__(self, layer: nn.Module, low: float, high: float) -> None:
        super().__init__()
        assert isinstance(layer, nn.Linear)
        self.in_features, self.out_features = layer.in_features, layer.out_features
        self.register_buffer("bytes", torch.zeros(layer.weight.T.shape, dtype=torch.int8))
        self.register_buffer("steps", torch.ones(layer.out_features))
        self.bias = layer.bias
        self.step = max(high - low, 1e-6) / 255
        self.zero = round(-low / self.step)

    def forward(self, x: Tensor) -> Tensor:
        step, zero = torch.tensor(self.step), torch.tensor(self.zero, dtype=torch.uint8)
        operator = torch.onnx.ops.symbolic
        whole = operator("QuantizeLinear", (x, step, zero), dtype=torch.uint8, shape=x.shape)
        return operator(
            "com.microsoft::MatMulIntegerToFloat",
            (whole, self.bytes, step, self.steps, zero, None, self.bias),
            dtype=x.dtype,
            shape=(*x.shape[:-1], self.out_features),
            version=1,
        )


def fused_attention(
    _: nn.Module, query: Tensor, key: Tensor, value: Tensor, *__: object, **___: object
) -> tuple[Tensor, None]:
    """Unmasked attention as one operator, which needs no transposed copies of its inputs."""
    heads = query.shape[1]
    flat = [each.transpose(1, 2).flatten(2) for each in (query, key, value)]
    counts: dict[str, Any] = {"q_num_heads": heads, "kv_num_heads": heads}
    mixed = torch.onnx.ops.symbolic(
        "Attention", flat, counts, dtype=query.dtype, shape=flat[0].shape, version=23
    )
    return mixed.unflatten(2, (heads, -1)), None


class FusedLstm(nn.Module):
    """A bidirectional LSTM with the batch first, for sentences of any length."""

    def __init__(self, lstm: nn.Module) -> None:
        super().__init__()
        assert isinstance(lstm, nn.LSTM)
        self.layers, self.size = lstm.num_layers, lstm.hidden_size
        for name, weight in lstm.named_parameters():
            self.register_parameter(name, weight)

    def forward(self, x: Tensor) -> tuple[Tensor]:
        x = x.transpose(0, 1)
        settings: dict[str, Any] = {"direction": "bidirectional", "hidden_size": self.size}
        for layer in range(self.layers):
            names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            inputs, hidden, *biases = (self._stacked(f"{name}_l{layer}") for name in names)
            shape = (x.shape[0], 2, x.shape[1], self.size)
            operands = (x, inputs, hidden, torch.cat(biases, 1))
            both = torch.onnx.ops.symbolic(
                "LSTM", operands, settings, dtype=x.dtype, shape=shape, version=23
            )
            x = both.transpose(1, 2).flatten(2)
        return (x.transpose(0, 1),)

    def _stacked(self, name: str) -> Tensor:
        """Both directions. Torch orders the gates i, f, c, o, and ONNX i, o, f, c."""
        both = torch.stack([getattr(self, name), getattr(self, f"{name}_reverse")])
        i, f, c, o = both.chunk(4, 1)
        return torch.cat([i, o, f, c], 1)
