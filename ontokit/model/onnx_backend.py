"""Runs a model on the CPU: int8 on ONNX Runtime, assembled at first use and then cached."""

import logging
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import numpy as np
import onnxruntime as ort

from ontokit.errors import ModelError
from ontokit.extras import missing_extra
from ontokit.model.cache import cache_folder, keep, recall
from ontokit.model.encoding import Backend
from ontokit.model.folder import GRAPHS, Model
from ontokit.model.operators import portable
from ontokit.model.pieces import Floats, Ints, load_tokenizer
from ontokit.model.weights import Tensors, for_runtime

log = logging.getLogger(__name__)

_TOKENIZER = "tokenizer"

# On Windows, ONNX Runtime reports to the system's event tracing, whatever the environment says.
ort.disable_telemetry_events()


def open_backend(model: Model, device: str = "cpu") -> Backend:
    """What runs `model` on `device`: ONNX Runtime on "cpu", and torch on any other."""
    if device == "cpu":
        return OnnxBackend(model)
    try:
        backend: Backend = import_module("ontokit.model.torch.backend").DeviceBackend(model, device)
    except ImportError as error:
        message = missing_extra(f"the device {device!r}", "train")
        raise ModelError(f"{message} ({error})") from None
    return backend


class OnnxBackend:
    """Each call uses one core, and calls from several threads run side by side."""

    # A batch of about this many pieces stays in a core's cache.
    batch_pieces = 512

    def __init__(self, model: Model) -> None:
        self.config = model.config
        # The sessions read these arrays in place.
        self._tensors = _assembled(model)
        self.tokenizer = load_tokenizer(self._tensors[_TOKENIZER].tobytes().decode())
        self._sessions = {
            graph: _session(model.folder / GRAPHS[graph], {n: self._tensors[n] for n in names})
            for graph, names in model.graph_weights.items()
        }
        self.width: int = self._sessions["encoder"].get_outputs()[1].shape[-1]

    def encode(self, ids: Ints) -> Sequence[Floats]:
        outputs: list[Floats] = self._sessions["encoder"].run(None, {"ids": ids})
        return outputs

    def word_embeddings(self) -> Floats:
        return max((t for t in self._tensors.values() if t.dtype == np.float32), key=np.size)

    def link(self, vectors: Floats, pairs: Ints, features: Ints) -> Floats:
        inputs = {"vectors": vectors, "pairs": pairs, "features": features}
        probabilities: Floats = self._sessions["links"].run(None, inputs)[0]
        return probabilities

    def roles(self, vectors: Floats, shapes: Ints, triggers: Ints) -> Sequence[Floats]:
        inputs = {"vectors": vectors, "shapes": shapes, "triggers": triggers}
        outputs: list[Floats] = self._sessions["roles"].run(None, inputs)
        return outputs


def _assembled(model: Model) -> Tensors:
    path = cache_folder() / f"{model.digest}.safetensors"
    if tensors := recall(path):
        return tensors
    log.info("preparing the model on %s for its first use", model.config.encoder)
    weights = model.weights()
    tensors = {n: for_runtime(n, weights) for names in model.graph_weights.values() for n in names}
    tensors[_TOKENIZER] = np.frombuffer(model.tokenizer().encode(), dtype=np.uint8)
    keep(path, tensors, "the model")
    return tensors


def _session(graph: Path, tensors: Tensors) -> ort.InferenceSession:
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    values = [ort.OrtValue.ortvalue_from_numpy(tensor) for tensor in tensors.values()]
    options.add_external_initializers(list(tensors), values)
    try:
        return ort.InferenceSession(
            portable(graph.read_bytes()),
            options,
            providers=["CPUExecutionProvider"],
            # The fused kernel is ten times slower than the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
    except Exception as error:  # ONNX Runtime's errors have no common class.
        raise ModelError(f"{graph} cannot be run: {error}") from None
