"""Events in columns that a search can sweep in milliseconds, be they mentions or occurrences."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import blake2b
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from ontokit.corpus import Place
from ontokit.graph.derived.cache import read_cache, write_cache
from ontokit.graph.rdf.referents import place_iri
from ontokit.graph.view import View

_EVENT: dict[str, Any] = {
    "key": pl.Int64,
    "types": pl.String,  # Their names, with spaces between.
    "realis": pl.String,
    "own": pl.String,  # Its own time. This and the next become columns of `days`.
    "reported": pl.String,  # The date of its document, or of its earliest one.
    "place": pl.Int64,
}
_ACTOR: dict[str, Any] = {
    "key": pl.Int64,  # The event's.
    "role": pl.String,
    "entity": pl.String,
    "name": pl.String,
    "words": pl.String,
}
_AREA: dict[str, Any] = {
    "place": pl.Int64,
    "level": pl.Int32,  # 0 for the widest area around the place, which is mostly its country.
    "is_place": pl.Boolean,  # Whether the area is the place itself.
    "iri": pl.String,
    "name": pl.String,
    "country": pl.String,
    "lat": pl.Float64,
    "lon": pl.Float64,
}


class EventTable(NamedTuple):
    """A row for each event, for each of its participants, and for each area around any place."""

    events: pl.DataFrame
    actors: pl.DataFrame
    areas: pl.DataFrame


class TableBuilder:
    """Takes events one at a time. Each also has a value for every one of `more` columns."""

    def __init__(self, more: Mapping[str, Any]) -> None:
        self._columns = {**_EVENT, **more}
        self._events: list[tuple[object, ...]] = []
        self._actors: list[tuple[object, ...]] = []
        self._places: dict[Place, int] = {}

    def add(
        self,
        key: int,
        types: Sequence[str],
        realis: str | None,
        dates: tuple[str | None, str | None],
        place: Place | None,
        *more: object,
    ) -> None:
        """`dates` are its own and its document's."""
        if place and place not in self._places:
            self._places[place] = key_of(place_iri(place))
        where = self._places[place] if place else None
        self._events.append((key, " ".join(types), realis, *dates, where, *more))

    def add_actor(self, key: int, role: str, entity: str | None, name: str, words: str) -> None:
        self._actors.append((key, role, entity, storable(name), storable(words)))

    def table(self) -> EventTable:
        events = pl.DataFrame(self._events, self._columns, orient="row").with_columns(
            pl.col("types", "realis").cast(pl.Categorical), *days("own"), *days("reported")
        )
        actors = pl.DataFrame(self._actors, _ACTOR, orient="row")
        areas = pl.DataFrame(list(self._areas()), _AREA, orient="row")
        return EventTable(events.drop("own", "reported"), actors, areas)

    def _areas(self) -> Iterator[tuple[object, ...]]:
        for place, key in self._places.items():
            for level, area in enumerate(reversed([place, *place.within])):
                about = place_iri(area), storable(area.name), area.country, area.lat, area.lon
                yield key, level, area is place, *about


def days(column: str) -> Iterator[pl.Expr]:
    """A time's first and last day as numbers. May 2024 runs from 20240500 to 20240599."""
    ends = pl.col(column).str.replace_all("-", "").str.split("/").list
    for name, end, padding in ("first", ends.first(), "0"), ("last", ends.last(), "9"):
        yield end.str.pad_end(8, padding).cast(pl.Int32, strict=False).alias(f"{column}_{name}")


def key_of(iri: str) -> int:
    """A number that stands for an IRI, and is far quicker to join by."""
    return int.from_bytes(blake2b(iri.encode(), digest_size=8).digest(), signed=True)


def storable(text: str) -> str:
    """Polars cannot hold a lone surrogate, so each becomes a question mark."""
    return text.encode(errors="replace").decode()


def cached_frames(
    view: View, stem: Path, count: int, make: Callable[[], Sequence[pl.DataFrame]]
) -> list[pl.DataFrame]:
    """The `count` frames that `make` gives, which are kept in files named `stem`."""
    paths = [stem.with_suffix(f".{number}") for number in range(count)]
    if all(files := [read_cache(path) or b"" for path in paths]):
        return list(map(pl.read_parquet, files))
    # Without the lock, text that is being erased could be cached just after the cache is emptied.
    with view.folder.exporting():
        for frame, path in zip(frames := list(make()), paths, strict=True):
            frame.write_parquet(file := BytesIO(), compression="lz4")
            write_cache(path, file.getvalue())
    return frames


def prune(folder: Path, stems: Sequence[str]) -> None:
    """Delete the cached frames that have none of these names."""
    for path in folder.glob("[!.]*"):
        if path.stem not in stems:
            path.unlink(missing_ok=True)
