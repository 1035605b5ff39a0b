"""Occurrences as flat rows: one for each real event."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from ontokit.atomic import replacing
from ontokit.errors import GraphError
from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.export.geojson import write_points
from ontokit.graph.export.inputs import refuse_input
from ontokit.graph.rdf.fields import joined
from ontokit.graph.sparql.results import write_csv
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import local_name

Row = dict[str, Any]


def _of_place(name: str) -> Callable[[Occurrence], Any]:
    return lambda found: found.place and getattr(found.place, name)


def _of_toll(name: str) -> Callable[[Occurrence], Any]:
    return lambda found: getattr(found.tolls[0], name) if found.tolls else None


_COLUMNS: dict[str, Callable[[Occurrence], Any]] = {
    "occurrence": lambda found: found.iri,
    "type": lambda found: joined(map(local_name, found.types)),
    "realis": lambda found: found.realis,
    "time": lambda found: found.time,
    "time_basis": lambda found: found.time_basis,
    "place": _of_place("name"),
    "within": lambda found: found.place and joined(each.name for each in found.place.within),
    **{name: _of_place(name) for name in ("country", "lat", "lon", "geonames")},
    "agent": lambda found: joined(each.name for each in found.agents),
    "patient": lambda found: joined(each.name for each in found.patients),
    "toll": _of_toll("latest"),
    **{f"toll_{name}": _of_toll(name) for name in ("of", "lowest", "highest")},
    "other_tolls": lambda found: joined(f"{x.latest} {x.of}" for x in found.tolls[1:]),
    "sources": lambda found: found.sources,
    "mentions": lambda found: len(found.mentions),
    "reported": lambda found: found.reported,
    "best_mention": lambda found: found.best_mention,
    "sentence": lambda found: found.sentence,
}


def _csv(rows: Iterable[Row], stream: BinaryIO) -> None:
    write_csv(stream, list(_COLUMNS), (row.values() for row in rows))


def _geojson(rows: Iterable[Row], stream: BinaryIO) -> None:
    write_points(stream, ((row["occurrence"], row) for row in rows if row["place"]))


_WRITERS = {".csv": _csv, ".geojson": _geojson}


def export_occurrences(view: View, path: Path, types: frozenset[str] | None) -> None:
    """Write those of some `types`, or else all, by their own dates and the undated ones last."""
    if not (write := _WRITERS.get(path.suffix.lower())):
        raise GraphError(
            f"cannot write {path}: a table of occurrences is a {' or '.join(_WRITERS)} file. "
            "Every RDF export has them too"
        )
    refuse_input(path, view, reviewed=False)
    wanted = [x for x in view.occurrences.all if types is None or not types.isdisjoint(x.types)]
    wanted.sort(key=lambda each: (not each.time, each.time or ""))
    with replacing(path) as stream:
        write(({name: cell(x) for name, cell in _COLUMNS.items()} for x in wanted), stream)
