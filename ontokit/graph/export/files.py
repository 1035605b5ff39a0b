"""Writes a view to a file, whole or not at all, in the format that the file's name asks for."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from pyoxigraph import RdfFormat

from ontokit.atomic import replacing
from ontokit.corpus import mentions_of
from ontokit.corpus.formats.tbf import tbf_lines
from ontokit.errors import GraphError
from ontokit.graph.derived.closure import Inference
from ontokit.graph.export import owl
from ontokit.graph.export.contents import chosen_inference, named_table
from ontokit.graph.export.events import event_table
from ontokit.graph.export.frames import write_parquet
from ontokit.graph.export.geojson import mention_rows, write_points
from ontokit.graph.export.graphml import write_graphml
from ontokit.graph.export.inputs import refuse_input
from ontokit.graph.export.links import links_by_head
from ontokit.graph.export.table import Table
from ontokit.graph.rdf.iris import mention_iri
from ontokit.graph.selection import Selection
from ontokit.graph.sparql.results import write_csv
from ontokit.graph.store.journal_files import digest
from ontokit.graph.view import View
from ontokit.reasoning.closure.output import SYNTAXES, write_rdf


def export(
    view: View, path: Path, selection: Selection, inferred: bool | None, *, reviewed: bool = False
) -> None:
    """With `inferred=None`, a closed graph's inferences are written in any format but `.jsonl`."""
    suffix = path.suffix.lower()
    if suffix not in SYNTAXES and suffix not in _WRITERS:
        known = " ".join([*SYNTAXES, *_WRITERS])
        raise GraphError(f"cannot write {path}: its name must end in one of {known}")
    refuse_input(path, view, reviewed=reviewed)
    view.select(selection)
    view.grouped &= not reviewed
    inference = chosen_inference(view, inferred)
    if suffix == ".jsonl" and not inferred:
        inference = None
    if suffix in SYNTAXES:
        blocks = owl.blocks(view, inference)
        is_xml = SYNTAXES[suffix] == RdfFormat.RDF_XML
        write_rdf(owl.fit_for_xml(blocks) if is_xml else blocks, path, view.prefixes)
    else:
        view.show_occurrences()
        if suffix not in (".jsonl", ".tbf"):  # What these hold is read as labels.
            view.show_defined_types(inferred=bool(inference))
        with replacing(path) as stream:
            _WRITERS[suffix](view, inference, stream)
    if reviewed and view.folder.writable:
        view.folder.update(reviewed_export=digest(path.read_bytes()))


def export_table(
    view: View, path: Path, name: str, selection: Selection, inferred: bool | None
) -> None:
    """Write a slice's table of links or of occurrences."""
    writers = _OCCURRENCE_WRITERS if name == "occurrences" else _TABLE_WRITERS
    if not (write := writers.get(path.suffix.lower())):
        raise GraphError(
            f"cannot write {path}: a table of {name} must end in one of {' '.join(writers)}. "
            "Every RDF export has them too"
        )
    refuse_input(path, view, reviewed=False)
    table = named_table(view, name, selection, inferred)
    with replacing(path) as stream:
        write(table, stream)


def _jsonl(view: View, inference: Inference | None, stream: BinaryIO) -> None:
    shared = links_by_head(view, inference.of_shared() if inference else b"")
    for chunk in view.chunks():
        own = links_by_head(view, inference.of_chunk(chunk) if inference else b"")
        for document, _ in view.documents(chunk):
            record = document.to_record()
            if inference:
                merged = (each.merged for each in mentions_of(document.events).values())
                ids = {mention_iri(document.id, each): each.id for each in merged}
                derived = [
                    {"head": ids[head], "tail": ids[tail], "type": name, "inferred": True}
                    for head in ids
                    for name, tail in sorted(own.get(head, []) + shared.get(head, []))
                    if tail in ids
                ]
                if derived:
                    record["relations"] = record.get("relations", []) + derived
            line = json.dumps(record, ensure_ascii=False)
            # Readers that split on these would otherwise cut a record in two.
            for separator in "\x85\u2028\u2029":
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            stream.write(line.encode(errors="backslashreplace") + b"\n")


def _tbf(view: View, _: Inference | None, stream: BinaryIO) -> None:
    documents = (document for document, _ in view.documents(view.entries.values()))
    names = {each.name: each.tac_name for each in view.ontology.types if each.tac_name}
    stream.writelines(line.encode() for line in tbf_lines(documents, names))


def _csv(table: Table, stream: BinaryIO) -> None:
    names = list(table.columns)
    write_csv(stream, names, ([row[name] for name in names] for row in table.rows))


_WRITERS: dict[str, Callable[[View, Inference | None, BinaryIO], None]] = {
    ".jsonl": _jsonl,
    ".csv": lambda view, _, stream: _csv(event_table(view), stream),
    ".parquet": lambda view, _, stream: write_parquet(event_table(view), stream),
    ".tbf": _tbf,
    ".graphml": write_graphml,
    ".geojson": lambda view, _, stream: write_points(mention_rows(view), "mention", stream),
}
_TABLE_WRITERS: dict[str, Callable[[Table, BinaryIO], None]] = {
    ".csv": _csv,
    ".parquet": write_parquet,
}
_OCCURRENCE_WRITERS = _TABLE_WRITERS | {
    ".geojson": lambda table, stream: write_points(table.rows, "occurrence", stream)
}
