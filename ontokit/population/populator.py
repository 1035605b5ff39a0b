"""Streams documents through a model, on all cores, into a graph."""

import logging
import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from ontokit.corpus import Document, Source, read_corpus
from ontokit.errors import CorpusError
from ontokit.graph import EventGraph
from ontokit.ontology import Ontology
from ontokit.population.detector import Setup
from ontokit.population.model import SHIPPED

log = logging.getLogger(__name__)

# Enough sentences that many have the same length, and few enough to lose little in a crash.
_CHUNK_CHARACTERS = 200_000
_CHUNK_DOCUMENTS = 2_000


@dataclass
class Summary:
    """What one call of `populate` did. `errors` name the file, line and cause of each fault."""

    documents: int = 0
    events: int = 0
    links: int = 0
    unchanged: int = 0
    errors: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = {"document": self.documents, "event": self.events, "link": self.links}
        parts = [f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items()]
        unchanged = f"; {self.unchanged:,} already there" * bool(self.unchanged)
        faults = f"; faults in the input: {len(self.errors):,}" * bool(self.errors)
        return f"read {', '.join(parts)}{unchanged}{faults}"


class Populator:
    """Finds the events of `ontology` in text, with the model in the folder `model` or our own.

    By default the ontology is the model's, which for ours is `ontoevent`.
    """

    def __init__(
        self,
        ontology: Ontology | str | Path | None = None,
        model: str | Path | None = None,
        *,
        links: bool = True,
        examples: Source | None = None,
        device: str = "cpu",
    ) -> None:
        if isinstance(ontology, str | Path):
            ontology = Ontology.load(ontology)
        folder = Path(model or SHIPPED).expanduser()
        self.detector = Setup(folder, ontology, links, examples, device).load()
        self.ontology, self.model_id = self.detector.ontology, self.detector.id

    def extract(self, text: str) -> Document:
        """The events and links of one text."""
        return next(self.read([{"text": text}]))

    def read(self, *sources: Source) -> Iterator[Document]:
        """Each document of some files or records, with its events and links. Nothing is stored."""
        for chunk in self._chunks(read_corpus(*sources, labels=False)):
            yield from chunk

    def annotate(self, *sources: Source) -> Iterator[Document]:
        """As `read`, but documents keep their own triggers, and gain realis and links."""
        for chunk in self._chunks(read_corpus(*sources), given=True):
            yield from chunk

    def populate(self, *sources: Source, graph: EventGraph | str | Path = "kg") -> Summary:
        """Read into `graph` whatever it does not hold yet. A bad record is logged and passed by."""
        graph = graph if isinstance(graph, EventGraph) else EventGraph(graph)
        summary = Summary()

        def report(error: CorpusError) -> None:
            summary.errors.append(str(error))
            log.error("%s", error)

        def fresh(document: Document) -> bool:
            current = writer.is_current(document)
            summary.unchanged += current
            return not current

        documents = read_corpus(*sources, on_error=report, labels=False)
        with (
            graph.writer(self.ontology, self.model_id) as writer,
            tqdm(desc="reading", unit=" documents", disable=None, delay=1, leave=False) as bar,
        ):
            for chunk in self._chunks(filter(fresh, documents)):
                writer.add(chunk)
                summary.documents += len(chunk)
                summary.events += sum(len(document.events) for document in chunk)
                summary.links += sum(len(document.relations) for document in chunk)
                bar.update(len(chunk))
        return summary

    def _chunks(
        self, documents: Iterable[Document], given: bool = False
    ) -> Iterator[list[Document]]:
        """Several chunks are under way at once, so one's Python work overlaps another's batches."""
        cores = _cores()
        ahead = 2 + cores // 4
        with ThreadPoolExecutor(cores) as batches, ThreadPoolExecutor(ahead) as chunks:
            pending: deque[Future[list[Document]]] = deque()
            for chunk in _chunked(documents):
                pending.append(chunks.submit(self.detector.extract, chunk, given, batches.map))
                if len(pending) > ahead:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()


def _chunked(documents: Iterable[Document]) -> Iterator[list[Document]]:
    chunk: list[Document] = []
    size = 0
    for document in documents:
        chunk.append(document)
        size += len(document.text)
        if size >= _CHUNK_CHARACTERS or len(chunk) >= _CHUNK_DOCUMENTS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
