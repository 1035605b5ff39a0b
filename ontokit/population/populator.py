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
from ontokit.population.detector import Detector, Setup, Stage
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
        self._graph = graph or "kg"
        self._choices = self._given.completed(_as_graph(graph)) if graph else self._given
        self._setup, self.detector = self._load(self._choices)
        self.ontology, self.model_id = self.detector.ontology, self._setup.model_id(self.detector)

    def extract(self, text: str) -> Document:
        """The events and links of one text."""
        stages = self._setup.all_stages(self.detector)
        with pipeline.threads(self.detector, self._threads, stages) as workers:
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
        graph, summary = _as_graph(graph or self._graph), Summary()
        choices = self._given.completed(graph)
        setup, detector = self._setup, self.detector
        if not choices.reads_like(self._choices, self.ontology):
            setup, detector = self._load(choices)

        def report(error: CorpusError) -> None:
            summary.errors.append(str(error))
            log.error("%s", error)

        documents = read_corpus(*sources, on_error=report, labels=False, graph=graph.path)
        with (
            graph.writer(choices.ontology or detector.ontology, setup.model_id(detector)) as writer,
            self._workers(setup, detector) as workers,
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
        return self._given.completed(graph).reads_like(self._choices, self.ontology)

    def _load(self, choices: Choices) -> tuple[Setup, Detector]:
        if ontology := choices.ontology:
            _check_types(ontology)
        examples = choices.examples_file or choices.examples or None
        folder = choices.model or SHIPPED
        setup = Setup(folder, ontology, self._links, examples, self._device, self._stages)
        with limited_pools(self._threads):
            # On Ray it is the workers that have the device.
            return setup, (replace(setup, device="cpu") if self._ray else setup).load()

    def _read(self, documents: Iterable[Document], given: bool = False) -> Iterator[Document]:
        with self._workers(self._setup, self.detector) as workers:
            for chunk in run(workers, documents, given):
                yield from chunk

    def _workers(self, setup: Setup, detector: Detector) -> AbstractContextManager[Workers]:
        if not self._ray:
            return pipeline.threads(detector, self._threads, setup.all_stages(detector))
        from ontokit.population.ray_cluster import ray_workers

        return ray_workers(self._ray, setup, detector, self._threads)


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
