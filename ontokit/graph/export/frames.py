"""A table as a data frame or as Parquet. Each library is needed only for its own form."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO

from ontokit.errors import GraphError
from ontokit.extras import missing_extra
from ontokit.graph.export.table import Table
from ontokit.ontology.vocabulary import XSD

if TYPE_CHECKING:
    import pandas
    import polars

# What each datatype is called in pandas, polars and Arrow.
_DTYPES = {
    XSD.string: (str, "String", "string"),
    XSD.integer: ("Int64", "Int64", "int64"),
    XSD.double: ("float64", "Float64", "float64"),
    XSD.boolean: ("boolean", "Boolean", "bool"),
    XSD.date: ("datetime64[s]", "Date", "date32"),
}
_PANDAS, _POLARS, _ARROW = (
    dict(zip(_DTYPES, names, strict=True)) for names in zip(*_DTYPES.values(), strict=True)
)


def to_pandas(table: Table) -> "pandas.DataFrame":
    """Whole numbers and truth values have the types that can also be missing."""
    with _needing("a pandas frame needs pandas: pip install pandas"):
        import pandas

    parts = (
        {name: pandas.Series(batch[name], dtype=_PANDAS[of]) for name, of in table.columns.items()}
        for batch in table.batches()
    )
    return pandas.concat(map(pandas.DataFrame, parts), ignore_index=True)


def to_polars(table: Table) -> "polars.DataFrame":
    """Like `to_pandas`, it needs no Arrow."""
    with _needing("a polars frame needs polars: pip install polars"):
        import polars

    schema = {name: getattr(polars, _POLARS[of]) for name, of in table.columns.items()}
    return polars.concat(polars.DataFrame(batch, schema) for batch in table.batches())


def write_parquet(table: Table, stream: BinaryIO) -> None:
    """A row group for each batch, so that memory stays bounded."""
    with _needing(missing_extra("Parquet", "parquet")):
        import pyarrow
        from pyarrow.parquet import ParquetWriter

    schema = pyarrow.schema([(name, _ARROW[of]) for name, of in table.columns.items()])
    with ParquetWriter(stream, schema) as writer:
        for batch in table.batches():
            writer.write_table(pyarrow.table(batch, schema=schema))


@contextmanager
def _needing(message: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise GraphError(message) from None
