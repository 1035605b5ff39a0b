"""Streams documents through workers, in order, with only a few chunks in memory at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from ontokit.cores import core_count, limited_pools
from ontokit.corpus import Document
from ontokit.population.detector import Detector
from ontokit.population.sections import cut, join

# Enough sentences that many have the same length, and few enough to lose little in a crash.
CHUNK_CHARACTERS = 200_000
CHUNK_DOCUMENTS = 2_000

Chunk = list[Document]


@dataclass(frozen=True)
class Workers:
    """`submit` starts `Detector.extract` on a chunk. `capacity` says how many keep all busy."""

    submit: Callable[[Chunk, bool], Future[Chunk]]
    capacity: Callable[[], int]


@contextmanager
def threads(detector: Detector, count: int | None = None) -> Iterator[Workers]:
    """`count` of this machine's cores, or all. One chunk's Python overlaps another's batches."""
    cores = count or core_count()
    # The interpreter runs one chunk's Python at a time, so more of them would only cost memory.
    width = min(2 + cores // 4, 6, cores)
    batches, chunks = ThreadPoolExecutor(cores), ThreadPoolExecutor(width)
    with limited_pools(cores):
        try:
            yield Workers(
                lambda chunk, given: chunks.submit(detector.extract, chunk, given, batches.map),
                lambda: width,
            )
        finally:
            # After Ctrl-C or an error, a chunk that is under way fails at its next batch.
            chunks.shutdown(wait=False, cancel_futures=True)
            batches.shutdown(cancel_futures=True)
            chunks.shutdown()


def run(workers: Workers, documents: Iterable[Document], given: bool = False) -> Iterator[Chunk]:
    """The documents with their events and links."""
    lengths: deque[int] = deque()  # of the documents under way, in sections

    def sections() -> Iterator[Document]:
        for document in documents:
            lengths.append(len(own := list(cut(document))))
            yield from own

    done: deque[Document] = deque()
    for chunk in _results(workers, _chunked(sections()), given):
        done.extend(chunk)
        whole = []
        while lengths and lengths[0] <= len(done):
            whole.append(join([done.popleft() for _ in range(lengths.popleft())]))
        yield whole


def _results(workers: Workers, chunks: Iterable[Chunk], given: bool) -> Iterator[Chunk]:
    pending: deque[Future[Chunk]] = deque()
    for chunk in chunks:
        pending.append(workers.submit(chunk, given))
        while pending and (len(pending) > workers.capacity() or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _chunked(documents: Iterable[Document]) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for document in documents:
        size += len(document.text)
        if chunk and (size > CHUNK_CHARACTERS or len(chunk) == CHUNK_DOCUMENTS):
            yield chunk
            chunk, size = [], len(document.text)
        chunk.append(document)
    if chunk:
        yield chunk
