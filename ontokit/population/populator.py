"""Streams documents through a model into a graph."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from ontokit.cores import limited_pools
from ontokit.corpus import Document, Source, read_corpus
from ontokit.errors import CorpusError, OntokitError, OntologyError
from ontokit.graph import EventGraph
from ontokit.graph.loading.admission import Admission
from ontokit.model.folder import SHIPPED
from ontokit.ontology import Ontology
from ontokit.ontology.display import counted
from ontokit.population import pipeline
from ontokit.population.choices import Choices
from ontokit.population.detector import Detector, Setup, Stage, Stages
from ontokit.population.pipeline import Workers, run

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
        clauses = [f"read {', '.join(parts)}"]
        if self.unchanged:
            clauses.append(f"{self.unchanged:,} already there")
        if self.replaced:
            clauses.append(f"{self.replaced:,} replaced")
        if self.errors:
            clauses.append(f"faults in the input: {len(self.errors):,}")
        return "; ".join(clauses)


@dataclass(frozen=True)
class _Reader:
    """A loaded detector and its stages, with what they were made from."""

    choices: Choices
    setup: Setup
    detector: Detector
    stages: Stages

    def serves(self, choices: Choices) -> bool:
        return choices.reads_like(self.choices, self.detector.ontology)


class Populator:
    """Finds the events of `ontology` in text, with the model in the folder `model` or our own.

    `examples` are labelled records that teach it types; an empty list says that there are none.
    Whichever of these three is not given is the graph's: that of `graph`, or of the graph that is
    populated. Failing that, the ontology is the model's, which for ours is `ontoevent`.

    A `device` other than "cpu" is one of torch's, such as "cuda". `ray` is the address of a Ray
    cluster to do the reading, or "local". `threads` limits the cores in use. `stages` run on each
    document in turn, after its events, links, places and times are found.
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
        threads: int | None = None,
        graph: EventGraph | str | Path | None = None,
        stages: Sequence[Stage] | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise OntokitError(f"the number of threads must be at least 1, not {threads}")
        self._links, self._device, self._ray, self._threads = links, device, ray, threads
        self._stages, self._stages_chosen = tuple(stages or ()), stages is not None
        self._given = Choices.given(ontology, model, examples)
        self._graph = _as_graph(graph) if graph else None
        # A graph's choices are read when they are first needed, since `populate` reads them anyway.
        self._loaded = None if graph else self._load(self._given)

    @property
    def detector(self) -> Detector:
        return self._reader().detector

    @property
    def ontology(self) -> Ontology:
        return self.detector.ontology

    @property
    def model_id(self) -> str:
        return self._reader().stages.model_id

    def extract(self, text: str) -> Document:
        """The events and links of one text."""
        reader = self._reader()
        with pipeline.threads(reader.detector, reader.stages, self._threads) as workers:
            chunks = run(workers, read_corpus([{"text": text}], labels=False))
            return next(chain.from_iterable(chunks))

    def read(self, *sources: Source) -> Iterator[Document]:
        """Each document of some files or records, with its events and links. Nothing is stored."""
        return self._read(read_corpus(*sources, labels=False))

    def annotate(self, *sources: Source) -> Iterator[Document]:
        """As `read`, but on the documents' own triggers: they gain realis, links and types."""
        return self._read(read_corpus(*sources), given=True)

    def populate(
        self, *sources: Source, graph: EventGraph | str | Path | None = None, replace: bool = False
    ) -> Summary:
        """Read into `graph` whatever it does not hold yet. A bad record is logged and skipped.

        Without `replace`, so is a document that would erase another one or the user's labels.
        The default graph is the one that the populator was made for, or else `kg`.
        """
        graph, summary = _as_graph(graph or self._graph or "kg"), Summary()
        choices = self._given.completed(graph)
        reader = self._loaded
        if not reader or not reader.serves(choices):
            reader = self._load(choices)
        if not self._loaded and graph is self._graph:
            self._loaded = reader
        ontology = choices.ontology or reader.detector.ontology

        def report(error: CorpusError) -> None:
            summary.errors.append(str(error))
            log.error("%s", error)

        documents = read_corpus(*sources, on_error=report, labels=False, graph=graph.path)
        with (
            graph.writer(ontology, reader.stages.model_id) as writer,
            self._workers(reader) as workers,
            tqdm(desc="reading", unit=" documents", disable=None, delay=1, leave=False) as bar,
        ):
            choices.remember(graph)
            admission = Admission(writer, report, replacing=replace)
            spares = partial(choices.spares, stages_chosen=self._stages_chosen)
            try:
                for chunk in run(workers, admission.to_read(documents, spares)):
                    writer.add(chunk)
                    summary.count(chunk)
                    bar.update(len(chunk))
            except (KeyboardInterrupt, OSError):
                log.warning("stopped; the graph is whole, and the same command goes on from here")
                raise
            admission.finish()
        summary.unchanged, summary.replaced = admission.counts["unchanged"], writer.replaced
        return summary

    def is_ready_for(self, graph: EventGraph) -> bool:
        """Whether `extract` and `read` find what `populate` would find for `graph`."""
        return self._reader().serves(self._given.completed(graph))

    def _reader(self) -> _Reader:
        if not self._loaded:
            assert self._graph
            self._loaded = self._load(self._given.completed(self._graph))
        return self._loaded

    def _load(self, choices: Choices) -> _Reader:
        if ontology := choices.ontology:
            _check_types(ontology)
        examples = choices.examples_file or choices.examples or None
        folder = choices.model or SHIPPED
        setup = Setup(folder, ontology, self._links, examples, self._device, self._stages)
        with limited_pools(self._threads):
            # On Ray it is the workers that have the device.
            detector = (replace(setup, device="cpu") if self._ray else setup).load()
        return _Reader(choices, setup, detector, Stages(detector, self._stages))

    def _read(self, documents: Iterable[Document], given: bool = False) -> Iterator[Document]:
        with self._workers(self._reader()) as workers:
            for chunk in run(workers, documents, given):
                yield from chunk

    def _workers(self, reader: _Reader) -> AbstractContextManager[Workers]:
        if not self._ray:
            return pipeline.threads(reader.detector, reader.stages, self._threads)
        from ontokit.population.ray_cluster import ray_workers

        return ray_workers(self._ray, reader.setup, reader.detector, self._threads)


def _as_graph(graph: EventGraph | str | Path) -> EventGraph:
    return graph if isinstance(graph, EventGraph) else EventGraph(graph)


def _check_types(ontology: Ontology) -> None:
    if not ontology.types:
        raise OntologyError(f"{ontology.source or ontology.name} has no class of events to find")
    if strays := ontology.strays:
        log.warning(
            "no events are found for a class that is not under an event class, such as "
            "ok:Event: %s",
            ", ".join(strays[:5]) + (", ..." if len(strays) > 5 else ""),
        )
