"""Streams documents through workers, in order, with only a few chunks in memory at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ontokit.cores import core_count, limited_pools
from ontokit.corpus import Document
from ontokit.model.encoding import Mapper
from ontokit.population.detector import Detector
from ontokit.population.sections import cut, join
from ontokit.population.stages import Stage, apply_stages

# Enough sentences that many have the same length, and few enough to lose little in a crash.
CHUNK_CHARACTERS = 200_000
CHUNK_DOCUMENTS = 2_000


class Section(NamedTuple):
    """A document, or a part of a long one."""

    document: Document
    is_whole: bool


Chunk = list[Section]


@dataclass(frozen=True)
class Workers:
    """`submit` starts `read_chunk` with `stages`. `capacity` says how many keep all busy."""

    submit: Callable[[Chunk, bool], Future[list[Document]]]
    capacity: Callable[[], int]
    stages: Sequence[Stage]


def read_chunk(
    detector: Detector, stages: Sequence[Stage], chunk: Chunk, given: bool, mapper: Mapper = map
) -> list[Document]:
    """A worker's job. A long document meets the stages later, once `run` has joined it."""
    found = detector.extract([section.document for section in chunk], given, mapper)
    pairs = zip(found, chunk, strict=True)
    return [apply_stages(stages, each) if section.is_whole else each for each, section in pairs]


@contextmanager
def threads(
    detector: Detector, count: int | None = None, stages: Sequence[Stage] = ()
) -> Iterator[Workers]:
    """`count` of this machine's cores, or all. One chunk's Python overlaps another's batches."""
    cores = count or core_count()
    # The interpreter runs one chunk's Python at a time, so more of them would only cost memory.
    width = min(2 + cores // 4, 6, cores)
    batches, chunks = ThreadPoolExecutor(cores), ThreadPoolExecutor(width)
    with limited_pools(cores):
        try:
            yield Workers(
                lambda chunk, given: chunks.submit(
                    read_chunk, detector, stages, chunk, given, batches.map
                ),
                lambda: width,
                stages,
            )
        finally:
            # After Ctrl-C or an error, a chunk that is under way fails at its next batch.
            chunks.shutdown(wait=False, cancel_futures=True)
            batches.shutdown(cancel_futures=True)
            chunks.shutdown()


def run(
    workers: Workers, documents: Iterable[Document], given: bool = False
) -> Iterator[list[Document]]:
    """The documents with their events and links."""
    lengths: deque[int] = deque()  # of the documents under way, in sections

    def sections() -> Iterator[Section]:
        for document in documents:
            lengths.append(len(own := list(cut(document))))
            yield from (Section(each, is_whole=len(own) == 1) for each in own)

    done: deque[Document] = deque()
    for chunk in _results(workers, _chunked(sections()), given):
        done.extend(chunk)
        whole = []
        while lengths and lengths[0] <= len(done):
            parts = [done.popleft() for _ in range(lengths.popleft())]
            whole.append(apply_stages(workers.stages, join(parts)) if parts[1:] else parts[0])
        yield whole


def _results(workers: Workers, chunks: Iterable[Chunk], given: bool) -> Iterator[list[Document]]:
    pending: deque[Future[list[Document]]] = deque()
    for chunk in chunks:
        pending.append(workers.submit(chunk, given))
        while pending and (len(pending) > workers.capacity() or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _chunked(sections: Iterable[Section]) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for section in sections:
        size += (length := len(section.document.text))
        if chunk and (size > CHUNK_CHARACTERS or len(chunk) == CHUNK_DOCUMENTS):
            yield chunk
            chunk, size = [], length
        chunk.append(section)
    if chunk:
        yield chunk
