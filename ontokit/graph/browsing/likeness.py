"""Suggests the occurrences that a person may want to merge with one."""

import polars as pl

from ontokit.graph.browsing.event_table import EventTable
from ontokit.graph.browsing.search import among

_NEAR = 30  # Days. An undated occurrence counts as being this far from any other.


def likeliest(table: EventTable, own: int, count: int, found: pl.Series | None) -> list[int]:
    """The keys of the others of its type, or of any that were `found`, the most alike first.

    They are ordered by type, by nearness in time, and by the participants and areas they share.
    """
    first = pl.coalesce("own_first", "reported_first")
    day = first // 10_000 * 372 + first // 100 % 100 * 31 + first % 100  # Near enough to order by.
    events = table.events.select("key", "types", "place", day=day)
    _, types, place, own_day = events.filter(key=own).row(0)
    sets = [x for x in events["types"].unique() if not {*x.split()}.isdisjoint(types.split())]
    has_type = pl.col("types").is_in(sets)
    others = events.filter(has_type if found is None else among("key", found), pl.col("key") != own)

    actors = _sharing(table.actors, "key", own, "name")
    areas = _sharing(table.areas, "place", place, "iri")
    others = others.join(actors, "key", "left").join(areas, "place", "left")
    shared = pl.col("name").fill_null(0) + pl.col("iri").fill_null(0)
    gap = (pl.col("day") - pl.lit(own_day, pl.Int32)).abs().fill_null(_NEAR)
    order = [~has_type, gap > _NEAR, -shared.cast(pl.Int64), gap, pl.col("key")]
    return others.bottom_k(count, by=order).sort(order)["key"].to_list()


def _sharing(rows: pl.DataFrame, owner: str, own: int | None, value: str) -> pl.DataFrame:
    """For each `owner`, how many of the values of `own` it has too."""
    values = rows.filter(pl.col(owner).eq_missing(own))[value]
    return rows.filter(among(value, values)).group_by(owner).agg(pl.col(value).n_unique())
