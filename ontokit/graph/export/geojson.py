"""Located mentions or occurrences as a GeoJSON feature collection (RFC 7946)."""

import json
import logging
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ontokit.corpus import mentions_of
from ontokit.corpus.streams import SURROGATE
from ontokit.graph.export.events import EVENT_COLUMNS, SourceCells, cells, table_documents
from ontokit.graph.export.table import Row
from ontokit.graph.rdf.fields import joined
from ontokit.graph.view import View

log = logging.getLogger(__name__)


def mention_rows(view: View) -> Iterator[Row]:
    """As the table of events, but one row for each mention with a place, with all its types."""
    sources = SourceCells(view, [*EVENT_COLUMNS, "types"])
    for document, batch in table_documents(view, view.entries.values()):
        shared = sources.of(document, batch)
        for mention in mentions_of(document.events).values():
            if mention.merged.place:
                yield shared | cells(document, mention.merged) | {"types": joined(mention.types)}


def write_points(rows: Iterable[Row], key: str, stream: BinaryIO) -> None:
    """Write a line for each row that has a place. Its column `key` is the feature's id."""
    stream.write(b'{"type": "FeatureCollection", "features": [')
    separator, unmapped = "\n", 0
    for row in rows:
        if None in (position := [row["lon"], row["lat"]]):
            unmapped += row["place"] is not None
            continue
        point = {"type": "Point", "coordinates": position}
        feature = {"type": "Feature", "id": row[key], "geometry": point, "properties": row}
        # RFC 7946 asks for I-JSON, which has no lone surrogates.
        line = SURROGATE.sub("\ufffd", json.dumps(feature, ensure_ascii=False))
        stream.write(f"{separator}{line}".encode())
        separator = ",\n"
    stream.write(b"\n]}\n")
    if unmapped:
        log.warning("%d events are left out, since their places have no coordinates", unmapped)
