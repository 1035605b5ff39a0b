"""A table with typed columns: what `.csv`, `.parquet` and data frames are all made from."""

from collections.abc import Iterable, Iterator, Mapping, Set
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from ontokit.corpus.streams import SURROGATE
from ontokit.ontology.vocabulary import XSD

Row = Mapping[str, Any]

_ROWS_AT_ONCE = 2**14


class Table(NamedTuple):
    """The datatype of each column, and rows to be read once. A cell of None is unknown."""

    columns: Mapping[str, NamedNode]
    rows: Iterable[Row]

    def batches(self) -> Iterator[dict[str, list[Any]]]:
        """Some rows at a time, as the values of each column. There is always a first batch."""
        rows = iter(self.rows)
        while True:
            batch = list(islice(rows, _ROWS_AT_ONCE))
            yield {
                name: _typed([row[name] for row in batch], datatype)
                for name, datatype in self.columns.items()
            }
            if len(batch) < _ROWS_AT_ONCE:
                return


def datatype_of(value: object) -> NamedNode:
    """What a column needs to hold a value exactly."""
    if isinstance(value, bool):
        return XSD.boolean
    if isinstance(value, int) and abs(value) < 2**63:
        # A double would round a larger one, such as the id of a post.
        return XSD.integer if abs(value) <= 2**53 else XSD.long
    return XSD.double if isinstance(value, float) else XSD.string


def common_datatype(datatypes: Set[NamedNode]) -> NamedNode:
    """What a column needs to hold values of all these datatypes."""
    for common, fitting in [
        (XSD.boolean, {XSD.boolean}),
        (XSD.integer, {XSD.integer, XSD.long}),
        (XSD.double, {XSD.integer, XSD.double}),
    ]:
        if datatypes and datatypes <= fitting:
            return common
    return XSD.string


def _typed(cells: list[Any], datatype: NamedNode) -> list[Any]:
    if datatype == XSD.date:
        return [cell and date.fromisoformat(cell) for cell in cells]
    if datatype == XSD.string:
        # Arrow's strings are UTF-8, which has no lone surrogates.
        return [x if not x or x.isascii() else SURROGATE.sub("\ufffd", x) for x in cells]
    return cells
