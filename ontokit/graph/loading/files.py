"""Adds the user's own RDF and labelled records to a graph."""

import logging
import pickle
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from ontokit.corpus import Argument, Corpus, Document, Event, Source, read_corpus, split_sentences
from ontokit.corpus.files import suffix
from ontokit.corpus.streams import open_text
from ontokit.errors import CorpusError, GraphError, OntologyError
from ontokit.graph.loading.admission import Admission
from ontokit.graph.loading.rdf import add_rdf_files, read_rdf_files
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.ontology_copy import current_ontology
from ontokit.graph.store.writer import Writer, writing
from ontokit.ontology import Ontology
from ontokit.ontology.files.locator import EXTENSIONS, built_ins

log = logging.getLogger(__name__)

_BATCH = 1000
_NAMED = 20
_HEAD = 4096  # How many characters of a `.json` file may show it to be JSON-LD.


def load(
    folder: Folder, sources: Sequence[Source], ontology: Ontology | None, *, replacing: bool = False
) -> None:
    """Check every file, then add them. A bad record is reported and skipped."""
    corpora, paths = [], []
    for source in sources:
        corpus = source if isinstance(source, Corpus) else Corpus(source)
        if corpus.path and _is_rdf(corpus.path, corpus):
            paths.append(corpus.path)
        else:
            corpora.append(corpus)
    rdf_files = read_rdf_files(list(dict.fromkeys(paths)))
    faults: list[CorpusError] = []
    types: set[str] = set()
    has_events = False
    # The records wait in a file of our own while their types are checked: a pipe is read once.
    with TemporaryFile() as waiting:
        for document in read_corpus(*corpora, on_error=faults.append, graph=folder.path):
            types.update(event.type for event in document.events if event.type)
            has_events |= bool(document.events)
            pickle.dump(document, waiting)
        ontology = _with_types(types, [ontology] if ontology else _candidates(folder))
        # A graph made for nothing would hold the corrected file to an ontology chosen blindly.
        if rdf_files or waiting.tell() or not faults:
            with writing(folder, ontology, None) as writer:
                add_rdf_files(writer, rdf_files)
                if corpora:
                    admission = Admission(writer, faults.append, replacing=replacing)
                    prepared = (_prepared(each, ontology) for each in _unpickled(waiting))
                    _add_records(writer, admission, prepared, has_events)
    for fault in faults:
        log.warning("%s", fault)
    if faults:
        raise CorpusError(f"the faults above ({len(faults)}) remain; everything else is loaded")


def _unpickled(waiting: BinaryIO) -> Iterator[Document]:
    end = waiting.tell()
    waiting.seek(0)
    while waiting.tell() < end:
        yield pickle.load(waiting)


def _is_rdf(path: Path, corpus: Corpus) -> bool:
    """Whether a file is RDF. A `.json` file may be JSON-LD, or records that use its keywords."""
    if corpus.format or path.is_dir():
        return False
    if suffix(path) != ".json" or not path.is_file():
        return suffix(path) in EXTENSIONS
    with open_text(path, corpus.encoding) as pieces:
        head = "".join(islice(chain.from_iterable(pieces), _HEAD))
    if '"@context"' not in head and '"@id"' not in head:
        return False
    first = next(read_corpus(corpus, on_error=lambda _: None), None)
    return first is None or ("@context" in first.metadata and not first.labelled)


def _candidates(folder: Folder) -> list[Ontology]:
    """A graph keeps its ontology. A new one takes the first built-in one that fits."""
    if folder.exists():
        return [current_ontology(folder)]
    default = Ontology.load()
    return [default, *(Ontology.load(n) for n in built_ins() if n not in ("core", default.name))]


def _with_types(names: set[str], candidates: list[Ontology]) -> Ontology:
    complaints = []
    for ontology in candidates:
        errors = []
        for name in sorted(names):
            try:
                ontology.type(name)
            except OntologyError as error:
                errors.append(error)
        if not errors:
            if ontology is not candidates[0]:
                log.info("using the ontology %s, which has the records' types", ontology.name)
            return ontology
        complaints.append(errors)
    errors = min(complaints, key=len)
    raise GraphError(
        f"nothing was loaded: {errors[0]}. It lacks {len(errors)} of the records' {len(names)} "
        "types; --ontology names another ontology"
    )


def _add_records(
    writer: Writer, admission: Admission, documents: Iterator[Document], has_events: bool
) -> None:
    relations: set[str] = set()
    roles: set[str] = set()
    while batch := list(islice(documents, _BATCH)):
        writer.add(admission.to_store(batch, has_events=has_events))
        relations.update(link.type for each in batch for link in each.relations)
        events = (event for each in batch for event in each.events)
        roles.update(argument.role for event in events for argument in event.arguments or ())
    admission.finish()
    counts = (f"{count} {how}" for how, count in admission.counts.items())
    log.info("documents: %s", ", ".join(counts) or "none")
    ontology = writer.ontology
    # `none` is a pair judged unrelated.
    _warn_of_unknown("relations", relations - ontology.relations.keys() - {"none"}, ontology)
    _warn_of_unknown("roles", {name for name in roles if not ontology.roles.get(name)}, ontology)


def _warn_of_unknown(what: str, names: set[str], ontology: Ontology) -> None:
    if names:
        more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
        listed = f"{sorted(names)[:_NAMED]}{more}"
        log.warning("%s lacks the %s %s, so they give no triples", ontology.name, what, listed)


def _prepared(document: Document, ontology: Ontology) -> Document:
    """With types and roles spelt as the ontology spells them, and each event in its sentence."""
    unplaced = any(event.sentence is None for event in document.events)
    spans = split_sentences(document.text) if unplaced else []
    starts = [start for start, _ in spans]

    def sentence(event: Event) -> tuple[int, int]:
        first, last = (bisect_right(starts, at) - 1 for at in (event.start, event.end - 1))
        start = starts[first] if first >= 0 else event.start
        return start, max(spans[last][1] if last >= 0 else 0, event.end)

    def respelt(argument: Argument) -> Argument:
        role = ontology.roles.get(argument.role)
        # Of two roles with one name, the second can only be told by its IRI.
        is_plain = role and role.name != argument.role and ontology.roles.get(role.name) is role
        return replace(argument, role=role.name) if role and is_plain else argument

    events = (
        replace(
            event,
            type=event.type and ontology.type(event.type).name,
            sentence=event.sentence or sentence(event),
            arguments=event.arguments and tuple(map(respelt, event.arguments)),
        )
        for event in document.events
    )
    # Plain text must not come back in an export as a text that was judged to have no events.
    return replace(document, events=tuple(events), complete=document.complete and document.labelled)
