"""Adds the user's own RDF and labelled records to a graph, as they are."""

import logging
import pickle
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from pyoxigraph import RdfFormat, serialize

from ontokit.corpus import Corpus, Document, Event, Source, read_corpus, split_sentences
from ontokit.corpus.files import suffix
from ontokit.errors import CorpusError, GraphError, OntologyError
from ontokit.graph.folder import Folder
from ontokit.graph.journal import content_hash, digest, read_documents
from ontokit.graph.writer import Writer, writing
from ontokit.ontology import Ontology, read_with_imports
from ontokit.ontology.display import counted
from ontokit.ontology.locator import EXTENSIONS, built_ins

log = logging.getLogger(__name__)

_BATCH = 1000


def load(folder: Folder, sources: Sequence[Source], ontology: Ontology | None) -> None:
    """Check every file, then add them. A bad record is reported and costs only itself."""
    corpora, statements = [], {}
    for source in sources:
        corpus = source if isinstance(source, Corpus) else Corpus(source)
        if corpus.path and not corpus.format and _is_rdf(corpus.path):
            statements[corpus.path] = _as_ntriples(corpus.path)
        else:
            corpora.append(corpus)
    faults: list[CorpusError] = []
    types: set[str] = set()
    labelled = False
    # The records wait in a file of our own while their types are checked: a pipe is read once.
    with TemporaryFile() as waiting:
        for document in read_corpus(*corpora, on_error=faults.append):
            types.update(event.type for event in document.events if event.type)
            labelled |= bool(document.events)
            pickle.dump(document, waiting)
        ontology = _with_types(types, [ontology] if ontology else _candidates(folder))
        # A graph made for nothing would hold the corrected file to an ontology chosen blindly.
        if statements or waiting.tell() or not faults:
            with writing(folder, ontology, None) as writer:
                for path, triples in statements.items():
                    _add_statements(writer, path, triples)
                if corpora:
                    documents = _admitted(waiting, writer, faults)
                    documents = documents if labelled else _sparing_events(documents, writer)
                    _add_records(writer, ontology, documents)
    for fault in faults:
        log.warning("%s", fault)
    if faults:
        raise CorpusError(f"the faults above ({len(faults)}) remain; everything else is loaded")


def _admitted(waiting: BinaryIO, writer: Writer, faults: list[CorpusError]) -> Iterator[Document]:
    end = waiting.tell()
    waiting.seek(0)
    while waiting.tell() < end:
        if clash := writer.clash(document := pickle.load(waiting)):
            faults.append(CorpusError(clash))
        else:
            yield document


def _sparing_events(documents: Iterable[Document], writer: Writer) -> Iterator[Document]:
    """Records without one event among them are plain text, which must not erase what was found."""
    spared = 0
    for document in documents:
        old = writer.snapshot.documents.get(document.id)
        if old and old.events and old.content == content_hash(document):
            spared += 1
        else:
            yield document
    if spared:
        log.warning(
            "no record has an event, so those of %s are kept: `ontokit populate` reads plain "
            "text, and `ontokit remove` drops a document",
            counted(spared, "document"),
        )


def _is_rdf(path: Path) -> bool:
    if suffix(path) == ".json" and path.is_file():
        with path.open("rb") as stream:
            head = stream.read(4096)
        return b'"@context"' in head or b'"@id"' in head
    return suffix(path) in EXTENSIONS and not path.is_dir()


def _as_ntriples(path: Path) -> bytes:
    if not path.is_file():
        raise GraphError(f"cannot load {path}: it is missing, or is not a regular file")
    return serialize(read_with_imports(path), format=RdfFormat.N_TRIPLES) or b""


def _candidates(folder: Folder) -> list[Ontology]:
    """A graph keeps its ontology. A new one takes the first built-in one that fits."""
    if folder.exists():
        return [folder.ontology()]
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


def _add_statements(writer: Writer, path: Path, triples: bytes) -> None:
    source, content = str(path.resolve()), digest(path.read_bytes())
    earlier = [each for each in writer.snapshot.statements if each.source == source]
    count = triples.count(b"\n")  # The same file gives more once a missing import is there.
    if any((each.content, each.triples) == (content, count) for each in earlier):
        log.info("%s is loaded already", path)
        return
    writer.add_statements(source, content, triples)
    log.info("loaded %d statements from %s", count, path)
    if earlier:
        log.warning(
            "what %s held before is still there; `ontokit remove %s` drops both", path, path
        )


def _add_records(writer: Writer, ontology: Ontology, documents: Iterable[Document]) -> None:
    counts: Counter[str] = Counter()
    relations: set[str] = set()
    prepared = (_prepared(document, ontology) for document in documents)
    while batch := list(islice(prepared, _BATCH)):
        entries = filter(None, (writer.snapshot.documents.get(each.id) for each in batch))
        stored = {each.id: (each, origin.model) for each, origin in read_documents(entries)}
        changed = [each for each in batch if stored.get(each.id) != (each, None)]
        writer.add(changed)
        replaced = sum(each.id in stored for each in changed)
        counts.update(new=len(changed) - replaced, replaced=replaced)
        counts.update(unchanged=len(batch) - len(changed))
        relations.update(link.type for each in batch for link in each.relations)
    log.info("documents: %s", ", ".join(f"{n} {how}" for how, n in counts.items() if n) or "none")
    # `none` is a pair judged unrelated.
    if unknown := sorted(relations - ontology.relations.keys() - {"none"}):
        log.warning("%s lacks the relations %s, so they give no triples", ontology.name, unknown)


def _prepared(document: Document, ontology: Ontology) -> Document:
    """With each type spelt as the ontology spells it, and each event in its sentence."""
    unplaced = any(event.sentence is None for event in document.events)
    spans = split_sentences(document.text) if unplaced else []
    starts = [start for start, _ in spans]

    def sentence(event: Event) -> tuple[int, int]:
        first, last = (bisect_right(starts, at) - 1 for at in (event.start, event.end - 1))
        start = starts[first] if first >= 0 else event.start
        return start, max(spans[last][1] if last >= 0 else 0, event.end)

    events = (
        replace(e, type=e.type and ontology.type(e.type).name, sentence=e.sentence or sentence(e))
        for e in document.events
    )
    return replace(document, events=tuple(events))
