"""A row for each mention and each document, in columns that a search can sweep in milliseconds.

They are cached chunk by chunk, so a change to the graph costs only its own chunk.
"""

import logging
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from ontokit.graph.browsing.reading import shown_mentions
from ontokit.graph.derived.cache import cache_key, read_cache, write_cache
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View

log = logging.getLogger(__name__)

_DOCUMENT: dict[str, Any] = {"document": pl.Int64, "date": pl.String, "words": pl.String}
_MENTION = {
    **_DOCUMENT,
    "start": pl.Int64,
    "end": pl.Int64,
    "trigger": pl.String,
    "types": pl.String,
    "realis": pl.String,
    "confidence": pl.Float64,
    "verdict": pl.String,
    "decided": pl.String,
}


class Part(NamedTuple):
    """`document` is an entry's position. `words` are a mention's sentence, or a document's name."""

    mentions: pl.DataFrame
    documents: pl.DataFrame


class Tables:
    """The tables of a view, which share their unchanged parts with `earlier` ones."""

    def __init__(self, view: View, earlier: "Tables | None") -> None:
        cache = view.folder.cache / "search"
        held = earlier.parts if earlier else {}
        self.parts: dict[str, Part] = {}
        if len(chunks := view.chunks()) > 10 and not earlier and not cache.exists():
            log.info("preparing %d documents for search, once", len(view.entries))
        for chunk in chunks:
            name = cache_key(pl.__version__, [entry.version for entry in chunk])
            self.parts[name] = held.get(name) or _cached(view, chunk, cache / name)
        for path in cache.glob("[!.]*"):
            if path.stem not in self.parts:
                path.unlink(missing_ok=True)
        parts = list(self.parts.values()) or [_build(view, [])]
        self.mentions: pl.DataFrame
        self.mentions, self.documents = (pl.concat(each) for each in zip(*parts, strict=True))

    def with_types(self, more: Iterable[tuple[int, int, int, list[str]]]) -> pl.DataFrame:
        """`mentions`, with more types for some, each given by its document, start and end."""
        if not (rows := [(*place, " ".join(names)) for *place, names in more]):
            return self.mentions
        place = ["document", "start", "end"]
        added = pl.DataFrame(rows, [*place, "more"], orient="row")
        types = pl.concat_str("types", "more", separator=" ", ignore_nulls=True)
        joined = self.mentions.join(added, place, "left")
        return joined.with_columns(types.cast(pl.Categorical)).drop("more")


def _cached(view: View, chunk: list[Entry], stem: Path) -> Part:
    paths = [stem.with_suffix(f".{name}") for name in Part._fields]
    if all(files := [read_cache(path) or b"" for path in paths]):
        return Part(*map(pl.read_parquet, files))
    # Without the lock, text that is being erased could be cached just after the cache is emptied.
    with view.folder.exporting():
        part = _build(view, chunk)
        for table, path in zip(part, paths, strict=True):
            table.write_parquet(file := BytesIO(), compression="lz4")
            write_cache(path, file.getvalue())
    return part


def _build(view: View, chunk: list[Entry]) -> Part:
    names = []

    def rows() -> Iterator[tuple[object, ...]]:
        for entry, (document, _, decided) in zip(chunk, view.reviewed(chunk), strict=True):
            text, place = storable(document.text), (entry.position, document.date)
            names.append((*place, storable(f"{document.id} {document.title or ''}")))
            for span, each in shown_mentions(document, decided).items():
                labels = " ".join(each.types), each.merged.realis, each.merged.confidence
                review = each.verdict, decided[span].time if each.verdict else None
                words, trigger = text[slice(*each.sentence)], text[slice(*span)]
                yield *place, words, *span, trigger, *labels, *review

    # A month or a year runs from its `first` day to its `last`, as numbers such as 20240500.
    digits = pl.col("date").str.replace_all("-", "")
    derived = {
        "words": pl.col("words").str.normalize("NFKC").str.to_lowercase(),
        "first": digits.str.pad_end(8, "0").cast(pl.Int32, strict=False),
        "last": digits.str.pad_end(8, "9").cast(pl.Int32, strict=False),
    }
    found = pl.DataFrame(list(rows()), _MENTION, orient="row").with_columns(
        pl.col("types", "realis", "verdict").cast(pl.Categorical),
        pl.col("trigger").str.normalize("NFKC").str.to_lowercase(),
        **derived,
    )
    documents = pl.DataFrame(names, _DOCUMENT, orient="row").with_columns(**derived)
    return Part(found.drop("date"), documents.drop("date"))


def storable(text: str) -> str:
    """Polars cannot hold a lone surrogate, so each becomes a question mark."""
    return text.encode(errors="replace").decode()
