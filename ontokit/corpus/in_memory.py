"""Records that are Python objects already: data frames, dictionaries, documents and strings.

A frame is known by its methods, so that no library is imported to ask about it.
"""

import os
from collections.abc import Iterator, Mapping
from io import IOBase
from typing import Any

from ontokit.corpus.records import Document
from ontokit.corpus.sources import RawRecord
from ontokit.errors import CorpusError

_ROWS_AT_ONCE = 1024


def records_in(source: Any, text_field: str) -> Iterator[RawRecord]:
    """A record for each row or item. A string is the `text_field` of a record of its own."""
    if (rows := _rows(source, text_field)) is not None:
        return (RawRecord(f"row {number}", row) for number, row in enumerate(rows, 1))
    # A loop over one of these gives names or lines, which would be taken for texts.
    if isinstance(source, IOBase):
        raise CorpusError("an open file is no source: give its path, or a list of its texts")
    if hasattr(type(source), "columns"):
        raise CorpusError(f"cannot read this {type(source).__name__}: convert it to pandas")
    items = enumerate([source] if isinstance(source, Mapping | Document) else source, 1)
    return (RawRecord(f"record {number}", _record(item, text_field)) for number, item in items)


def _record(item: object, text_field: str) -> object:
    if isinstance(item, Document):
        return item.to_record()
    if isinstance(item, os.PathLike) or (isinstance(item, str) and _names_a_file(item)):
        return ValueError(
            f"{os.fspath(item)!r} names a file, but a list holds texts or records; "
            "give each file as an argument of its own, as in populate(*paths)"
        )
    # A column that was made into a list has None or NaN for a missing text.
    return {text_field: item} if item is None or isinstance(item, str | float) else item


def _names_a_file(text: str) -> bool:
    # Unlike `Path`, this allows any text. A plain word is a text, whatever files are at hand.
    return "." in text and os.path.isfile(text)  # noqa: PTH113


def _rows(source: Any, text_field: str) -> Iterator[dict[Any, Any]] | None:
    """The rows of a frame of pandas or polars, or of an Arrow table. Anything else has None."""
    kind = type(source)
    if hasattr(kind, "iloc"):
        return _pandas_rows(source.to_frame(text_field) if source.ndim == 1 else source)
    if hasattr(kind, "collect_schema") and hasattr(kind, "lazy"):
        return (row for row in source.lazy().collect().iter_rows(named=True))
    if hasattr(kind, "to_batches"):
        return (row for batch in source.to_batches() for row in batch.to_pylist())
    return None


def _pandas_rows(frame: Any) -> Iterator[dict[Any, Any]]:
    """An index with a name, as `set_index("id")` leaves it, is a column too."""
    if levels := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(levels)
    if repeated := list(frame.columns[frame.columns.duplicated()]):
        raise CorpusError(f"the frame has more than one column {repeated[0]!r}; rename the others")
    names = list(frame.columns)
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        part = frame.iloc[start : start + _ROWS_AT_ONCE]
        for row in part.astype(object).where(part.notna(), None).itertuples(index=False, name=None):
            # pandas reads the lists of a Parquet file as arrays.
            cells = (cell.tolist() if hasattr(cell, "tolist") else cell for cell in row)
            yield dict(zip(names, cells, strict=True))
