"""The user's cache of arrays that are slow to make: assembled models, new types, the gazetteer."""

import logging
import os
import zlib
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from ontokit.atomic import write_whole
from ontokit.model.pieces import Ints
from ontokit.model.weights import Tensors

log = logging.getLogger(__name__)

_CHECKSUM = "checksum"


def cache_folder() -> Path:
    """Where the arrays are kept."""
    return Path(os.environ.get("ONTOKIT_CACHE") or user_cache_path("ontokit")).expanduser()


def keep(path: Path, tensors: Tensors, what: str) -> None:
    """Write a file to the cache. If that fails, warn and go on without it."""
    try:
        write_whole(path, save(tensors | {_CHECKSUM: _checksum(path, tensors)}))
    except OSError as error:
        log.warning("%s could not be cached (%s); set ONTOKIT_CACHE to a folder", what, error)


def recall(path: Path) -> Tensors | None:
    """What `keep` wrote there, or None if the file is absent or damaged."""
    try:
        tensors = load_file(path)
        stated = tensors.pop(_CHECKSUM)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, AttributeError):
        return None  # A damaged header may name a type that NumPy lacks.
    return tensors if np.array_equal(stated, _checksum(path, tensors)) else None


def _checksum(path: Path, tensors: Tensors) -> Ints:
    """A CRC is enough to catch accidental damage, and is quick enough to check at every start."""
    value = zlib.crc32(path.name.encode())
    for name, tensor in sorted(tensors.items()):
        value = zlib.crc32(f"{name} {tensor.dtype} {tensor.shape}".encode(), value)
        value = zlib.crc32(tensor.data, value)
    return np.array([value], dtype=np.int64)
