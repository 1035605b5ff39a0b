"""A graph's `manifest.json`: how its documents are read, and where its journal ends."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ontokit.atomic import replacing
from ontokit.errors import GraphError
from ontokit.graph.store.locks import hold
from ontokit.versioned import versioned_json

MANIFEST = "manifest.json"

# Format 2 only adds fields, here and in the journal's headers, so format 1 is read as it is.
FORMAT = 2


@dataclass(frozen=True)
class Manifest:
    """The fields' names are keys on disk."""

    name: str  # The ontology's name.
    digest: str  # The ontology's hash, which also names the graph's copy of it.
    root: str | None  # The class that the event types are under, if the user chose one.
    built_in: str | None  # The ontology's name, if it ships with ontokit.
    file: str | None  # The ontology's file, relative to the graph.
    closed: bool = False
    correlated: bool = False
    grouped_after: int | None = None  # How many journal files there were at `infer --occurrences`.
    format: int = FORMAT
    seen_at: str | None = None  # The absolute path at which the ontology's file was last read.
    prefixes: dict[str, str] = field(default_factory=dict)  # Those that the ontology declares.
    last_file: str | None = None  # The journal's last file, so that its loss is noticed.
    model: dict[str, Any] | None = None  # See `ontokit.graph.store.reading_settings`.
    examples: dict[str, Any] | None = None  # Likewise.
    reviewed_export: str | None = None  # The hash of the last export of reviewed sentences.
    # Corpora that only repeated the graph's ids, each with the graph's path at the time.
    also_read: dict[str, str] = field(default_factory=dict)


def read_manifest(graph: Path) -> Manifest:
    """The manifest as it is on disk."""
    path = graph / MANIFEST
    try:
        with versioned_json(path, FORMAT, GraphError) as fields:
            return Manifest(**fields)
    except (FileNotFoundError, NotADirectoryError):
        if has_data(graph):
            raise GraphError(f"{graph} is damaged: {path} is missing") from None
        raise GraphError(
            f"there is no graph in {graph}: run `ontokit populate` or `ontokit load` first, or "
            "name its folder with --graph"
        ) from None


def update_manifest(graph: Path, **changes: Any) -> None:
    """Change some fields of the manifest, or write the first one."""
    with hold(graph / "locks" / "manifest", f"another process to update {graph}"):
        old = read_manifest(graph) if (graph / MANIFEST).exists() else None
        new = replace(old, **changes) if old else Manifest(**changes)
        if new != old:
            with replacing(graph / MANIFEST) as stream:
                fields = asdict(new) | {"format": FORMAT}
                stream.write(json.dumps(fields, indent=2).encode() + b"\n")


def has_data(graph: Path) -> bool:
    """Whether a folder has a graph's journal, with or without a manifest."""
    return any(graph.glob(f"journal/{'[0-9]' * 8}-*"))
