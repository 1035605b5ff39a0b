"""Located mentions as a GeoJSON feature collection (RFC 7946)."""

import json
import logging
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

from ontokit.corpus import mentions_of
from ontokit.corpus.streams import SURROGATE
from ontokit.graph.export.table import cells, source_cells, table_documents
from ontokit.graph.rdf.fields import joined
from ontokit.graph.rdf.iris import mention_iri
from ontokit.graph.view import View

log = logging.getLogger(__name__)


def write_geojson(view: View, stream: BinaryIO) -> None:
    """One feature for each mention that has a place."""
    rows = (
        (
            mention_iri(document.id, mention.merged),
            source_cells(document, batch)
            | cells(document, mention.merged)
            | {"types": joined(mention.types)},
        )
        for document, batch in table_documents(view, view.entries.values())
        for mention in mentions_of(document.events).values()
        if mention.merged.place
    )
    write_points(stream, rows)


def write_points(stream: BinaryIO, rows: Iterable[tuple[str, Mapping[str, Any]]]) -> None:
    """Write a line for each id and its properties, whose `lat` and `lon` give the point."""
    stream.write(b'{"type": "FeatureCollection", "features": [')
    separator, unmapped = "\n", 0
    for iri, properties in rows:
        if None in (position := [properties["lon"], properties["lat"]]):
            unmapped += 1
            continue
        point = {"type": "Point", "coordinates": position}
        feature = {"type": "Feature", "id": iri, "geometry": point, "properties": properties}
        # RFC 7946 asks for I-JSON, which has no lone surrogates.
        line = SURROGATE.sub("\ufffd", json.dumps(feature, ensure_ascii=False))
        stream.write(f"{separator}{line}".encode())
        separator = ",\n"
    stream.write(b"\n]}\n")
    if unmapped:
        log.warning("%d events are left out, since their places have no coordinates", unmapped)
