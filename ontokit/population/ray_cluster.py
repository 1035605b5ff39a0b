"""Workers on a Ray cluster. They only extract: the corpus and the graph stay with the driver."""

import logging
import os
import re
import socket
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from ontokit.cores import core_count
from ontokit.corpus import Document, read_corpus
from ontokit.errors import ModelError, OntokitError
from ontokit.extras import missing_extra
from ontokit.ontology import Ontology
from ontokit.population.detector import Detector, Setup, Stages
from ontokit.population.pipeline import Chunk, Workers, read_chunk

try:
    import ray
    from ray.exceptions import RayError
except ImportError:
    raise OntokitError(missing_extra("Ray", "ray")) from None

_LOOPBACK = re.compile(r"local|(localhost|127\.0\.0\.1):\d+")
_SERVER = re.compile(r"(?:ray://)?([\w.-]+):(\d+)")
_RETRIES = 5


@dataclass(frozen=True)
class _Parcel:
    """All that a worker needs to make the driver's detector, with no file system in common."""

    id: str
    setup: Setup
    files: dict[Path, bytes]
    ontology: tuple[Any, ...]

    def open(self) -> tuple[Detector, Stages, TemporaryDirectory[str]]:
        folder = TemporaryDirectory(prefix="ontokit-")
        for name, content in self.files.items():
            (path := folder.name / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        logging.getLogger("ontokit").setLevel(logging.ERROR)  # The driver gave the same warnings.
        setup = replace(self.setup, folder=Path(folder.name), ontology=Ontology(*self.ontology))
        if (detector := setup.load()).id != self.id:
            raise ModelError(f"a Ray worker made the model {detector.id} in place of {self.id}")
        return detector, Stages(detector, setup.stages), folder


@contextmanager
def ray_workers(
    address: str, setup: Setup, detector: Detector, count: int | None = None
) -> Iterator[Workers]:
    """The cluster at `address`, as workers for the `detector` that `setup` makes.

    With a `count`, no more than that many of them work at once.
    """
    paths = filter(Path.is_file, setup.folder.rglob("*"))
    examples = None if setup.examples is None else list(read_corpus(setup.examples))
    parcel = _Parcel(
        detector.id,
        replace(setup, ontology=None, examples=examples),
        {path.relative_to(setup.folder): path.read_bytes() for path in paths},
        (detector.ontology.name, detector.ontology.triples, detector.ontology.root),
    )
    unit = "GPU" if setup.device.startswith("cuda") else "CPU"
    # Without max_calls=0, Ray would end a GPU's worker after each chunk.
    task = ray.remote(num_gpus=int(unit == "GPU"), max_calls=0, max_retries=_RETRIES)(_extract)
    with connected(address, count):
        if unit == "GPU" and unit not in ray.cluster_resources():
            raise OntokitError(f"the Ray cluster at {address} has no GPU")
        stored = ray.put(parcel)
        tasks: dict[Future[list[Document]], Any] = {}

        def submit(chunk: Chunk, given: bool) -> Future[list[Document]]:
            reference = task.remote([stored], chunk, given)
            tasks[future := reference.future()] = reference
            future.add_done_callback(tasks.pop)
            return future

        def capacity() -> int:
            workers = int(ray.cluster_resources().get(unit, 1))
            # One chunk more than the capacity is under way while the first is awaited.
            return count - 1 if count and count < workers else 2 * workers

        try:
            yield Workers(submit, capacity, Stages(detector, setup.stages))
        except RayError as error:
            raise OntokitError(f"Ray failed: {getattr(error, 'cause', error)}") from None
        finally:
            for reference in list(tasks.values()):
                ray.cancel(reference)


@contextmanager
def connected(address: str, count: int | None = None) -> Iterator[None]:
    """Join the cluster at `address`, or start a `local` one, unless this process is in one."""
    if ray.is_initialized():
        yield
        return
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0"))
        if _LOOPBACK.fullmatch(address):
            # Otherwise Ray looks up its route to a public address, and listens on that interface.
            stack.enter_context(patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"))
            stack.enter_context(patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
        options: dict[str, Any] = {}
        if address == "local":
            # Even with the dashboard and usage statistics off, this server asks the clouds'
            # metadata addresses where it is. So does the search for TPUs.
            stack.enter_context(patch("ray._private.node.Node.start_api_server"))
            options = {"include_dashboard": False, "resources": {"TPU": 0}}
            options |= {"num_cpus": count or core_count(), "object_store_memory": 2**28}
        stack.callback(ray.shutdown)
        try:
            if server := _SERVER.fullmatch(address):  # Ray would go on trying for many minutes.
                socket.create_connection((server[1], int(server[2])), timeout=10).close()
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
        except (OSError, OverflowError, ValueError, RuntimeError) as error:
            raise OntokitError(f"cannot join a Ray cluster at {address}: {error}") from None
        yield


def _extract(parcel: list[Any], chunk: Chunk, given: bool) -> list[Document]:
    """The parcel's reference comes in a list, which keeps Ray from fetching it for every chunk."""
    detector, stages, _ = _opened(*parcel)
    return read_chunk(detector, stages, chunk, given)


@lru_cache(maxsize=1)
def _opened(reference: Any) -> tuple[Detector, Stages, object]:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # A worker has one core.
    parcel: _Parcel = ray.get(reference)
    return parcel.open()
