"""The files that a graph's cache keeps for its occurrences."""

from collections.abc import Collection
from typing import TypeVar

import msgspec

from ontokit.graph.derived.cache import cache_key, read_cache, write_cache
from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink
from ontokit.graph.view import View

T = TypeVar("T")


class Layer(msgspec.Struct):
    """All that was inferred."""

    files: list[str]  # Those of the journal that it was made from.
    originals: dict[str, str]  # For each document that is a copy, its original.
    occurrences: list[Occurrence]
    links: list[OccurrenceLink]


class Kept:
    """The files `layer` and `grouping` may be from an earlier state of the journal, and say so."""

    def __init__(self, view: View) -> None:
        self.layer = cache_key(view.ontology.digest, view.grouped_after)
        self.grouping = cache_key("grouping", view.ontology.digest)
        self._home = view.folder.cache / "occurrences"
        # A read-only graph starts from its own cache, though it cannot add to it.
        self._homes = dict.fromkeys([self._home, view.folder.path / "cache" / "occurrences"])

    def read(self, name: str, kind: type[T]) -> T | None:
        for home in self._homes:
            if content := read_cache(home / name):
                return msgspec.msgpack.decode(content, type=kind)
        return None

    def write(self, name: str, value: object) -> None:
        write_cache(self._home / name, msgspec.msgpack.encode(value))

    def prune(self, chunks: Collection[str]) -> None:
        """Delete all but the layer, the grouping and the files of `chunks`."""
        for path in self._home.glob("[!.]*"):
            if path.name not in chunks and path.name not in (self.layer, self.grouping):
                path.unlink(missing_ok=True)
