"""Streams documents through workers, in order, with only a few chunks in memory at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from ontokit.cores import core_count, limited_pools
from ontokit.corpus import Document
from ontokit.corpus.plain_text import PlainDocument
from ontokit.model.encoding import Mapper
from ontokit.population.detector import Detector, Stages
from ontokit.population.sections import cut, join

# Enough sentences that many have the same length, and few enough to lose little in a crash.
CHUNK_CHARACTERS = 200_000
CHUNK_DOCUMENTS = 2_000

Section = tuple[Document, bool]  # A part of a document, and whether it is all of it.
Chunk = list[Section]
Documents = list[Document]


@dataclass(frozen=True)
class Workers:
    """`submit` starts `read_chunk` with `stages`. `capacity` says how many keep all busy."""

    submit: Callable[[Chunk, bool], Future[Documents]]
    capacity: Callable[[], int]
    stages: Stages


def read_chunk(
    detector: Detector, stages: Stages, chunk: Chunk, given: bool, mapper: Mapper = map
) -> Documents:
    """A worker's job. A long document meets the stages later, once `run` has joined it."""
    plain = [PlainDocument(document) for document, _ in chunk]
    found = detector.extract([each.document for each in plain], given, mapper)
    return [
        stages.apply(own, each) if is_whole else own.as_stored(each)
        for own, each, (_, is_whole) in zip(plain, found, chunk, strict=True)
    ]


@contextmanager
def threads(detector: Detector, stages: Stages, count: int | None = None) -> Iterator[Workers]:
    """Workers on `count` cores, or all. One chunk's Python runs while another is in the model."""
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
) -> Iterator[Documents]:
    """The documents with their events and links."""
    lengths: deque[int] = deque()  # of the documents under way, in sections

    def sections() -> Iterator[Section]:
        for document in documents:
            lengths.append(len(own := list(cut(document))))
            yield from ((each, len(own) == 1) for each in own)

    done: deque[Document] = deque()
    for chunk in _results(workers, _chunked(sections()), given):
        done.extend(chunk)
        whole = []
        while lengths and lengths[0] <= len(done):
            parts = [done.popleft() for _ in range(lengths.popleft())]
            whole.append(_joined(workers.stages, parts) if len(parts) > 1 else parts[0])
        yield whole


def _joined(stages: Stages, sections: Documents) -> Document:
    plain = PlainDocument(join(sections))
    return stages.apply(plain, plain.document)


def _results(workers: Workers, chunks: Iterable[Chunk], given: bool) -> Iterator[Documents]:
    pending: deque[Future[Documents]] = deque()
    for chunk in chunks:
        pending.append(workers.submit(chunk, given))
        while pending and (len(pending) > workers.capacity() or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _chunked(sections: Iterable[Section]) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for document, is_whole in sections:
        size += len(document.text)
        if chunk and (size > CHUNK_CHARACTERS or len(chunk) == CHUNK_DOCUMENTS):
            yield chunk
            chunk, size = [], len(document.text)
        chunk.append((document, is_whole))
    if chunk:
        yield chunk
