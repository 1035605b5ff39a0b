"""The tables of a graph's occurrences. They are slow to make, and can be sent between processes."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import msgspec
import polars as pl

from ontokit.corpus.records import AGENT, PATIENT
from ontokit.graph.browsing.event_table import (
    EventTable,
    TableBuilder,
    cached_frames,
    key_of,
    prune,
)
from ontokit.graph.derived.cache import cache_key
from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.rdf.iris import mention_span
from ontokit.graph.view import View

_MORE = {"sources": pl.Int32, "mentions": pl.Int32, "record": pl.Binary}
_MEMBER = {"mention": pl.Int64, "key": pl.Int64}
_LINK = {
    "head": pl.Int64,
    "relation": pl.String,
    "tail": pl.Int64,
    "sources": pl.Int32,
    "conflict": pl.String,
}


class OccurrenceTables(NamedTuple):
    """`members` has each mention's occurrence. `version` is that of their view."""

    version: object
    table: EventTable
    members: pl.DataFrame
    links: pl.DataFrame

    @classmethod
    def of(cls, view: View) -> "OccurrenceTables":
        home = view.folder.cache / "occurrence-search"
        name = cache_key(pl.__version__, view.files, view.ontology.digest, view.grouped_after)
        *table, members, links = cached_frames(view, home / name, 5, partial(_build, view))
        prune(home, [name])
        return cls(view.version, EventTable(*table), members, links)

    def named(self, iri: str) -> Occurrence | None:
        """The occurrence with an IRI, or that of a mention."""
        own = self.members.filter(mention=key_of(iri))["key"].to_list()
        return next(iter(self.records(own or [key_of(iri)]).values()), None)

    def records(self, keys: Iterable[int]) -> dict[int, Occurrence]:
        """Those that exist. They lack their sentences, which are read from the documents."""
        rows = self.table.events.select("key", "record").filter(pl.col("key").is_in(list(keys)))
        return {key: msgspec.msgpack.decode(each, type=Occurrence) for key, each in rows.rows()}


def _build(view: View) -> list[pl.DataFrame]:
    builder, members = TableBuilder(_MORE), []
    names = {each.iri: each.name for each in view.ontology.classes}
    for found in view.occurrences.all:
        key = key_of(found.iri)
        types = [names[iri] for iri in found.types if iri in names] + _defined_types(view, found)
        facts = types, found.realis, (found.time, found.reported), found.place
        record = msgspec.msgpack.encode(msgspec.structs.replace(found, sentence=None))
        builder.add(key, *facts, found.sources, len(found.mentions), record)
        members += [(key_of(mention), key) for mention in found.mentions]
        for role, participants in (AGENT, found.agents), (PATIENT, found.patients):
            for each in participants:
                builder.add_actor(key, role, each.entity, each.name, each.name)
    links = [
        (key_of(each.head), each.relation, key_of(each.tail), each.sources, each.conflict)
        for each in view.occurrences.links
    ]
    return [
        *builder.table(),
        pl.DataFrame(members, _MEMBER, orient="row"),
        pl.DataFrame(links, _LINK, orient="row"),
    ]


def _defined_types(view: View, occurrence: Occurrence) -> list[str]:
    """As in the named queries, an occurrence has a defined type if one of its mentions does."""
    if not view.ontology.defined:
        return []
    places = filter(None, map(mention_span, occurrence.mentions))
    return sorted({x.name for name, a, b in places for x in view.defined_types.of(name, (a, b))})
