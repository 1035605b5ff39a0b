"""The public face of a graph. Parts are imported on use, so that a query starts fast."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

from ontokit.corpus import Document, Source
from ontokit.graph.derived.closure import Inference
from ontokit.graph.export_methods import ExportMethods
from ontokit.graph.occurrence_methods import OccurrenceMethods
from ontokit.graph.review.methods import ReviewMethods
from ontokit.graph.sparql import checking, queries
from ontokit.graph.sparql.answering import answer, answer_at_once, write_answer
from ontokit.graph.sparql.results import Answer, Format, to_python
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.ontology_copy import current_ontology
from ontokit.graph.store.reading_settings import ReadingSettings
from ontokit.graph.store.removal import remove
from ontokit.graph.store.snapshot import Snapshot
from ontokit.graph.store.writer import Writer, writing
from ontokit.graph.summary import summarise
from ontokit.graph.view import View
from ontokit.ontology import Ontology
from ontokit.reasoning import LIMIT, Contradiction, Proof

if TYPE_CHECKING:
    import rdflib

    from ontokit.graph.browsing import Browser
    from ontokit.graph.validation.report import Report
    from ontokit.reasoning.lifting.counts import Correlation

log = logging.getLogger(__name__)

T = TypeVar("T")


class EventGraph(ExportMethods, OccurrenceMethods, ReviewMethods):
    """The event graph in the folder `path`. Every call sees the graph as it is at that moment."""

    def __init__(self, path: str | Path = "kg") -> None:
        self.path = Path(path)
        self._folder = Folder(self.path)
        self._seen: Snapshot | None = None

    def __repr__(self) -> str:
        return f"EventGraph({str(self.path)!r})"

    def exists(self) -> bool:
        """Whether the folder holds a graph yet."""
        return self._folder.exists()

    @property
    def ontology(self) -> Ontology:
        """The graph's ontology, with any edits made to its file."""
        return current_ontology(self._folder)

    @property
    def prefixes(self) -> dict[str, str]:
        """The prefixes that queries need not declare."""
        return View(self._folder).prefixes

    def writer(self, ontology: Ontology, model_id: str) -> AbstractContextManager[Writer]:
        """Open the graph, or create it, to add what a model reads. Other writers wait."""
        return writing(self._folder, ontology, model_id)

    @property
    def reading_settings(self) -> ReadingSettings:
        """The model and the examples that the graph is populated with."""
        return ReadingSettings(self._folder)

    def load(
        self, *sources: Source, ontology: Ontology | str | Path | None = None, replace: bool = False
    ) -> None:
        """Add RDF files or labelled records, creating the graph if there is none.

        With `replace`, each record takes the place of the document with its id, whatever that is.
        """
        from ontokit.graph.loading.files import load

        if isinstance(ontology, str | Path):
            ontology = Ontology.load(ontology)
        load(self._folder, sources, ontology, replacing=replace)

    def remove(self, *names: str | Path | Iterable[str | Path]) -> None:
        """Remove documents by id, or the statements of loaded RDF files by path: all or none."""
        remove(self._folder, names)

    def documents(self) -> Iterator[Document]:
        """Every document with its events and relations, whatever changes during the loop."""
        from ontokit.graph.store.copies import copied_documents

        return copied_documents(self._folder)

    def document(self, id: str) -> Document:
        """One document with its events and relations."""
        view = self._look()
        [(document, _)] = view.documents([view.entry(id)])
        return document

    def info(self) -> dict[str, Any]:
        """What the graph holds, and which models and files it came from."""
        return summarise(View(self._folder))

    def browser(self) -> "Browser":
        """For many quick looks at a graph that may be changing: what the workbench shows."""
        from ontokit.graph.browsing import Browser

        return Browser(self._look)

    def infer(self, limit: int = LIMIT) -> int:
        """Close the graph under its axioms and keep it closed. Counts the inferred triples."""
        inference = Inference(View(self._folder), limit)
        for unused in inference.unused():
            log.info("not used by the closure: %s", unused)
        count = inference.complete(total=limit)
        self._folder.update(closed=True)
        return count

    def contradictions(self) -> list[Contradiction]:
        """The statements that break the axioms, with proofs, whether or not the graph is closed."""
        from ontokit.graph.derived.contradictions import contradictions

        with self._steady() as view:
            return contradictions(view, Inference(view))

    def correlate(self) -> list["Correlation"]:
        """Learn links between types from those between mentions, and keep them up to date."""
        from ontokit.graph.derived.correlations import Correlations

        learned = Correlations(View(self._folder))
        self._folder.update(correlated=True)
        return learned.kept

    def explain(self, subject: str, predicate: str, object: str | None = None) -> Proof:
        """A proof of a statement, down to the axioms and the source sentences.

        Given only two mentions, it says why they are of one occurrence, or raises if they are not.
        """
        from ontokit.graph.derived.proofs import explain

        with self._steady() as view:
            return explain(view, subject, predicate, object)

    def validate(self, shapes: Iterable[str | Path] = (), *, dl: bool = False) -> "Report":
        """Check SHACL shapes, contradictions and temporal cycles, and with `dl` ask HermiT."""
        from ontokit.graph.validation import validate

        with self._steady() as view:
            links = view.occurrences.links if view.grouped else ()
        return validate(view, shapes, links, dl=dl)

    def query(self, query: str | Path, /, **parameters: object) -> Answer:
        """Answer SPARQL text, a file or a named query, with `parameters` for its `$names`.

        SELECT gives a list of dictionaries, ASK a bool, CONSTRUCT and DESCRIBE a list of triples.
        """
        with answer_at_once(self._folder, query, parameters) as (results, _):
            return to_python(results)

    def results(
        self, query: str | Path | queries.Query, parameters: Mapping[str, object]
    ) -> AbstractContextManager[tuple[checking.Results, dict[str, str]]]:
        """As `query`, but a stream of RDF terms to read inside the block, with the prefixes."""
        return answer(self._folder, query, parameters)

    def results_at_once(
        self, query: queries.Query, parameters: Mapping[str, object], **listeners: Any
    ) -> AbstractContextManager[tuple[checking.Results, dict[str, str]]]:
        """As `results`, but writers wait for the block. `answer_at_once` names the `listeners`."""
        return answer_at_once(self._folder, query, parameters, **listeners)

    def write_results(
        self, query: str | Path, parameters: Mapping[str, object], format: Format, output: BinaryIO
    ) -> None:
        """As `query`, but written to `output` as the command `ontokit query` prints it."""
        write_answer(self._folder, query, parameters, format, output)

    @property
    def temporary_cache(self) -> Path | None:
        """The folder that holds a read-only graph's caches for as long as this object lasts."""
        return None if self._folder.writable else self._folder.cache

    def to_rdflib(self, *, inferred: bool | None = None) -> "rdflib.Graph":
        """The triples of an RDF export."""
        import rdflib

        graph = rdflib.Graph(bind_namespaces="core")
        for prefix, iri in self.prefixes.items():
            graph.bind(prefix, iri)
        return graph.parse(self._triples(inferred), format="nt")

    def to_networkx(self, *, inferred: bool | None = None) -> Any:
        """A `MultiDiGraph` of the types and mentions, whose edges are keyed by relation."""
        from ontokit.graph.export.graphml import to_networkx

        return self._convert(to_networkx, inferred)

    def to_owlready(self, *, inferred: bool | None = None) -> Any:
        """An owlready2 ontology, in a world of its own."""
        import owlready2

        ontology = owlready2.World().get_ontology(self.ontology.namespace)
        return ontology.load(fileobj=self._triples(inferred), format="ntriples")

    def _look(self) -> View:
        """The graph now. It reads only the journal files that the last call did not."""
        view = View(self._folder, self._seen)
        self._seen = view.snapshot
        return view

    def _triples(self, inferred: bool | None) -> BytesIO:
        from ontokit.graph.export.owl import blocks

        return self._convert(lambda *graph: BytesIO(b"".join(blocks(*graph))), inferred)

    def _convert(self, adapter: Callable[[View, Inference | None], T], inferred: bool | None) -> T:
        from ontokit.graph.export.contents import chosen_inference

        with self._folder.exporting():
            view = View(self._folder)
            inference = chosen_inference(view, inferred)
            view.show_occurrences()
            view.show_defined_types(inferred=bool(inference))
            return adapter(view, inference)
