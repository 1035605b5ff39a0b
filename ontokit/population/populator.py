"""Streams documents through a model into a graph."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from ontokit.corpus import Document, Source, read_corpus
from ontokit.errors import CorpusError, OntologyError
from ontokit.graph import EventGraph
from ontokit.ontology import Ontology
from ontokit.ontology.display import counted
from ontokit.population.detector import Setup
from ontokit.population.model import SHIPPED
from ontokit.population.pipeline import Workers, run, threads

log = logging.getLogger(__name__)


@dataclass
class Summary:
    """What one call of `populate` did. `errors` name the file, line and cause of each fault."""

    documents: int = 0
    events: int = 0
    links: int = 0
    unchanged: int = 0
    replaced: int = 0
    errors: list[str] = field(default_factory=list)

    def count(self, documents: list[Document]) -> None:
        self.documents += len(documents)
        self.events += sum(len(document.events) for document in documents)
        self.links += sum(len(document.relations) for document in documents)

    def __str__(self) -> str:
        counts = {"document": self.documents, "event": self.events, "link": self.links}
        parts = [counted(count, noun) for noun, count in counts.items()]
        unchanged = f"; {self.unchanged:,} already there" * bool(self.unchanged)
        replaced = f"; {self.replaced:,} replaced" * bool(self.replaced)
        faults = f"; faults in the input: {len(self.errors):,}" * bool(self.errors)
        return f"read {', '.join(parts)}{unchanged}{replaced}{faults}"


class Populator:
    """Finds the events of `ontology` in text, with the model in the folder `model` or our own.

    By default the ontology is the model's, which for ours is `ontoevent`. `examples` are labelled
    records that teach it types. A `device` other than "cpu" is one of torch's, such as "cuda".
    `ray` is the address of a Ray cluster to do the reading, or "local".
    """

    def __init__(
        self,
        ontology: Ontology | str | Path | None = None,
        model: str | Path | None = None,
        *,
        links: bool = True,
        examples: Source | None = None,
        device: str = "cpu",
        ray: str | None = None,
    ) -> None:
        if isinstance(ontology, str | Path):
            ontology = Ontology.load(ontology)
        if ontology and not ontology.types:
            raise OntologyError(
                f"{ontology.source or ontology.name} has no class of events to find"
            )
        if ontology and (strays := ontology.strays):
            log.warning(
                "no events are found for a class that is not under an event class, such as "
                "ok:Event: %s",
                ", ".join(strays[:5]) + ", ..." * bool(strays[5:]),
            )
        folder = Path(model or SHIPPED).expanduser()
        examples = list(examples) if isinstance(examples, Iterator) else examples
        self._setup, self._ray = Setup(folder, ontology, links, examples, device), ray
        # On Ray it is the workers that have the device.
        self.detector = replace(self._setup, device="cpu" if ray else device).load()
        self.ontology, self.model_id = self.detector.ontology, self.detector.id

    def extract(self, text: str) -> Document:
        """The events and links of one text."""
        with threads(self.detector) as workers:
            chunks = run(workers, read_corpus([{"text": text}], labels=False))
            return next(chain.from_iterable(chunks))

    def read(self, *sources: Source) -> Iterator[Document]:
        """Each document of some files or records, with its events and links. Nothing is stored."""
        return self._read(read_corpus(*sources, labels=False))

    def annotate(self, *sources: Source) -> Iterator[Document]:
        """As `read`, but documents keep their own triggers, and gain realis and links."""
        return self._read(read_corpus(*sources), given=True)

    def populate(self, *sources: Source, graph: EventGraph | str | Path = "kg") -> Summary:
        """Read into `graph` whatever it does not hold yet. A bad record is logged and passed by."""
        graph = graph if isinstance(graph, EventGraph) else EventGraph(graph)
        summary = Summary()

        def report(error: CorpusError) -> None:
            summary.errors.append(str(error))
            log.error("%s", error)

        def fresh(document: Document) -> bool:
            if clash := writer.clash(document):
                report(CorpusError(clash))
                return False
            current = writer.is_current(document)
            summary.unchanged += current
            return not current

        documents = read_corpus(*sources, on_error=report, labels=False)
        with (
            graph.writer(self.ontology, self.model_id) as writer,
            self._workers() as workers,
            tqdm(desc="reading", unit=" documents", disable=None, delay=1, leave=False) as bar,
        ):
            try:
                for chunk in run(workers, filter(fresh, documents)):
                    writer.add(chunk)
                    summary.count(chunk)
                    bar.update(len(chunk))
            except (KeyboardInterrupt, OSError):
                log.warning("stopped; the graph is whole, and the same command goes on from here")
                raise
        summary.replaced = writer.replaced
        return summary

    def _read(self, documents: Iterable[Document], given: bool = False) -> Iterator[Document]:
        with self._workers() as workers:
            for chunk in run(workers, documents, given):
                yield from chunk

    def _workers(self) -> AbstractContextManager[Workers]:
        if not self._ray:
            return threads(self.detector)
        from ontokit.population.cluster import ray_workers

        return ray_workers(self._ray, self._setup, self.detector)
