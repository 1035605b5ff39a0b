"""Who, where and when, over all the events that pass a filter."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from ontokit.graph.browsing.search import Dates, Filter, Matches, among, is_area
from ontokit.graph.browsing.timeline import Timeline, timeline
from ontokit.graph.rdf.iris import LOCAL
from ontokit.graph.view import View

_ACTORS, _PLACES = 8, 12  # How many are ranked.

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Counts:
    """An item of `places` or `actors` has an `iri`, a `name` and a `count`, the highest first."""

    total: int
    by_type: Mapping[str, int]
    dates: Dates
    timeline: Timeline
    points: list[tuple[str, str, float, float, int]]  # A place's IRI, name, lat, lon and count.
    places: Rows  # The widest areas that tell the events apart: countries, or parts of one.
    area: Rows  # The filter's area, after those around it.
    actors: Rows


def counts(view: View, matches: Matches, wanted: Filter) -> Counts:
    """The counts of some matches of `wanted`."""
    per_place = matches.rows["place"].drop_nulls().value_counts()
    areas = matches.table.areas.join(per_place, "place")
    points = areas.filter("is_place").select("iri", "name", "lat", "lon", "count").drop_nulls()
    return Counts(
        total=len(matches.rows),
        by_type=matches.by_type,
        dates=matches.dates,
        timeline=timeline(matches),
        points=_ranked(points).rows(),
        places=_places(areas),
        area=_trail(matches.table.areas, is_area(view, wanted.area)) if wanted.area else [],
        actors=_actors(matches, wanted),
    )


def _places(areas: pl.DataFrame) -> Rows:
    summed = areas.group_by("level", "iri").agg(pl.col("name").first(), pl.col("count").sum())
    widths = dict(summed["level"].value_counts().rows())
    level = min((n for n, width in widths.items() if width > 1), default=max(widths, default=0))
    return _ranked(summed.filter(level=level).drop("level")).head(_PLACES).to_dicts()


def _trail(areas: pl.DataFrame, is_wanted: pl.Expr) -> Rows:
    for place, level in areas.filter(is_wanted).select("place", "level").head(1).rows():
        around = areas.filter(pl.col("level") <= level, place=place)
        return around.sort("level").select("iri", "name").to_dicts()
    return []


def _actors(matches: Matches, wanted: Filter) -> Rows:
    """The entities in the most events, by their commonest spellings. A surname alone is none."""
    entity = pl.col("entity")
    named = matches.table.actors.select("key", "entity", "name").filter(
        ~entity.str.starts_with(LOCAL), entity.ne_missing(wanted.actor)
    )
    named = named.filter(among("key", matches.rows["key"]))
    summed = named.select("entity", "key").unique().group_by("entity").len("count")
    first = summed.top_k(_ACTORS, by=["count", "entity"], reverse=[False, True])
    names = named.join(first, "entity").group_by("entity", "count").agg(commonest("name"))
    return _ranked(names.rename({"entity": "iri"})).to_dicts()


def commonest(column: str) -> pl.Expr:
    return pl.col(column).mode().min()


def _ranked(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort("count", "name", "iri", descending=[True, False, False])
