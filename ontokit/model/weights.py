"""Stores weights as differences from the base encoder's, and makes int8 matrices of them."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensors = dict[str, NDArray[Any]]

# Without VNNI, x86 sums two byte products in 16 bits, which full eight-bit weights can overflow.
_RUNTIME_RANGE = 63


def difference(weights: Tensors, base: Tensors) -> Tensors:
    """The tensors to store for `weights`.

    A matrix that `base` also has is stored as its change, at a byte a weight, or as nothing if it
    is unchanged. Its key is then `name<-name in base`.
    """
    stored: Tensors = {}
    for name, weight in weights.items():
        ending = "." + name.removeprefix("encoder.")
        sources = [
            k for k, v in base.items() if f".{k}".endswith(ending) and v.shape == weight.shape
        ]
        if weight.ndim != 2 or not sources:
            stored[name] = weight
        elif (change := weight - base[sources[0]]).any():
            stored[f"{name}<-{sources[0]}"], stored[f"{name}:step"] = _bytes(change, 127)
        else:
            stored[f"{name}<-{sources[0]}"] = np.zeros(0, dtype=np.int8)
    return stored


def restore(stored: Tensors, base: Tensors) -> Tensors:
    """The inverse of `difference`."""
    weights: Tensors = {}
    for key, value in stored.items():
        name, _, source = key.partition("<-")
        if source:
            change = value * stored[f"{name}:step"][:, None] if value.size else 0
            weights[name] = (base[source] + change).astype(np.float32)
        elif not key.endswith(":step"):
            weights[name] = value
    return weights


def for_runtime(name: str, weights: Tensors) -> NDArray[Any]:
    """The tensor that an exported graph calls `name`; an int8 layer has `bytes` and `steps`."""
    layer, _, part = name.rpartition(".")
    if part not in ("bytes", "steps"):
        return weights[name]
    matrix, steps = _bytes(weights[f"{layer}.weight"], _RUNTIME_RANGE)
    return np.ascontiguousarray(matrix.T) if part == "bytes" else steps


def pack(value: object) -> NDArray[np.uint8]:
    """JSON as an array, so that a vocabulary can be saved with its weights."""
    return np.frombuffer(json.dumps(value).encode(), dtype=np.uint8)


def unpack(array: NDArray[Any]) -> Any:
    return json.loads(array.tobytes())


def _bytes(matrix: NDArray[Any], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers within `limit`, and the step of each row."""
    steps = (np.maximum(np.abs(matrix).max(1), 1e-12) / limit).astype(np.float32)
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps
