"""Occurrences as flat rows: one for each real event."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pyoxigraph import NamedNode

from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.export.own_cells import OwnCells, metadata_of
from ontokit.graph.export.table import Row, Table
from ontokit.graph.rdf.fields import PLACE_COLUMNS, TIME_COLUMNS, joined
from ontokit.graph.rdf.iris import owner
from ontokit.graph.selection import Selection
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import XSD, local_name

Cell = Callable[[Occurrence], Any]


def _of_toll(name: str) -> Cell:
    return lambda found: getattr(found.tolls[0], name) if found.tolls else None


def _documents(found: Occurrence) -> dict[str, None]:
    return dict.fromkeys(owner(f"<{mention}>".encode()) for mention in found.mentions)


_COLUMNS: dict[str, tuple[NamedNode, Cell]] = {
    "occurrence": (XSD.string, lambda found: found.iri),
    "type": (XSD.string, lambda found: joined(map(local_name, found.types))),
    "realis": (XSD.string, lambda found: found.realis),
    **TIME_COLUMNS,
    "time_basis": (XSD.string, lambda found: found.time_basis),
    **PLACE_COLUMNS,
    "agent": (XSD.string, lambda found: joined(each.name for each in found.agents)),
    "patient": (XSD.string, lambda found: joined(each.name for each in found.patients)),
    "toll": (XSD.integer, _of_toll("latest")),
    "toll_of": (XSD.string, _of_toll("of")),
    "toll_lowest": (XSD.integer, _of_toll("lowest")),
    "toll_highest": (XSD.integer, _of_toll("highest")),
    "other_tolls": (
        XSD.string,
        lambda found: joined(f"{x.latest} {x.of}" for x in found.tolls[1:]),
    ),
    "sources": (XSD.integer, lambda found: found.sources),
    "mentions": (XSD.integer, lambda found: len(found.mentions)),
    "reported": (XSD.string, lambda found: found.reported),
    "best_mention": (XSD.string, lambda found: found.best_mention),
    "sentence": (XSD.string, lambda found: found.sentence),
    "documents": (XSD.string, lambda found: joined(_documents(found))),
}


def occurrence_table(view: View, selection: Selection) -> Table:
    """By their own dates, with the undated ones last.

    Types, a place and a period pick whole occurrences, since a mention that has another type, or
    no date, may still be the one with the latest toll.
    """
    view.select(replace(selection, types=None, place=None, period=None))
    types = selection.types
    typed = (x for x in view.occurrences.all if types is None or not types.isdisjoint(x.types))
    occurrences = filter(selection.is_within, typed)
    own = OwnCells(view, _COLUMNS)
    texts = {name: own.texts(metadata) for name, metadata in metadata_of(view)}

    def rows() -> Iterator[Row]:
        for found in sorted(occurrences, key=lambda each: (not each.time, each.time or "")):
            row = {name: cell(found) for name, (_, cell) in _COLUMNS.items()}
            yield row | own.of_several([texts[name] for name in _documents(found)])

    datatypes = {name: datatype for name, (datatype, _) in _COLUMNS.items()}
    return Table(datatypes | dict.fromkeys(own.columns, XSD.string), rows())
