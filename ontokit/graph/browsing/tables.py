"""The tables of a view's mentions and documents.

They are cached chunk by chunk, so a change to the graph costs only its own chunk.
"""

import logging
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

import polars as pl

from ontokit.corpus.records import PLACE, TIME
from ontokit.graph.browsing.event_table import (
    EventTable,
    TableBuilder,
    cached_frames,
    days,
    key_of,
    prune,
    storable,
)
from ontokit.graph.browsing.reading import shown_mentions
from ontokit.graph.derived.cache import cache_key
from ontokit.graph.rdf.referents import entity_iri
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View

log = logging.getLogger(__name__)

# `document` is an entry's position. `words` are a document's id and title, or a mention's sentence.
_DOCUMENT: dict[str, Any] = {"document": pl.Int64, "words": pl.String, "reported": pl.String}
_MENTION: dict[str, Any] = {
    "document": pl.Int64,
    "start": pl.Int64,
    "end": pl.Int64,
    "words": pl.String,
    "trigger": pl.String,
    "confidence": pl.Float64,
    "verdict": pl.String,
    "decided": pl.String,
}


class Tables:
    """The tables of a view, which share their unchanged parts with `earlier` ones."""

    def __init__(self, view: View, earlier: "Tables | None") -> None:
        home = view.folder.cache / "search"
        held = earlier.parts if earlier else {}
        self.parts: dict[str, list[pl.DataFrame]] = {}
        if len(chunks := view.chunks()) > 10 and not earlier and not home.exists():
            log.info("preparing %d documents for search, once", len(view.entries))
        for chunk in chunks:
            name = cache_key(pl.__version__, view.wording, [entry.version for entry in chunk])
            build = partial(_build, view, chunk)
            self.parts[name] = held.get(name) or cached_frames(view, home / name, 4, build)
        prune(home, list(self.parts))
        parts = list(self.parts.values()) or [_build(view, [])]
        self.documents: pl.DataFrame
        self.documents, events, actors, areas = map(pl.concat, zip(*parts, strict=True))
        areas = areas.unique(["place", "level"], keep="first", maintain_order=True)
        self.mentions: EventTable = EventTable(events, actors, areas)

    def with_types(self, more: Iterable[tuple[int, int, int, list[str]]]) -> EventTable:
        """`mentions`, with more types for some, each given by its document, start and end."""
        if not (rows := [(*place, " ".join(names)) for *place, names in more]):
            return self.mentions
        place = ["document", "start", "end"]
        added = pl.DataFrame(rows, [*place, "more"], orient="row")
        types = pl.concat_str("types", "more", separator=" ", ignore_nulls=True)
        joined = self.mentions.events.join(added, place, "left")
        events = joined.with_columns(types.cast(pl.Categorical)).drop("more")
        return self.mentions._replace(events=events)


def _build(view: View, chunk: list[Entry]) -> list[pl.DataFrame]:
    names, builder, role_named = [], TableBuilder(_MENTION), cache(view.ontology.roles.get)
    for entry, (document, _, decided) in zip(chunk, view.reviewed(chunk), strict=True):
        text, heading = storable(document.text), f"{document.id} {document.title or ''}"
        names.append((entry.position, storable(heading), document.date))
        for span, each in shown_mentions(document, decided).items():
            key, event = key_of(each.iri), each.merged
            words = text[slice(*each.sentence)], text[slice(*span)]
            review = event.confidence, each.verdict, decided[span].time if each.verdict else None
            facts = each.types, event.realis, (event.time, document.date), event.place
            builder.add(key, *facts, entry.position, *span, *words, *review)
            for argument in event.arguments or ():
                if (role := role_named(argument.role)) and role.general not in (PLACE, TIME):
                    entity = entity_iri(argument, document.id, view.ontology.individuals)
                    said = text[argument.start : argument.end]
                    general = role.general or role.name
                    builder.add_actor(key, general, entity, argument.entity or said, said)
    events, actors, areas = builder.table()
    events = events.with_columns(
        _folded("words", "trigger"), pl.col("verdict").cast(pl.Categorical)
    )
    documents = pl.DataFrame(names, _DOCUMENT, orient="row")
    return [
        documents.select("document", _folded("words"), *days("reported")),
        events,
        actors,
        areas,
    ]


def _folded(*columns: str) -> pl.Expr:
    return pl.col(*columns).str.normalize("NFKC").str.to_lowercase()
