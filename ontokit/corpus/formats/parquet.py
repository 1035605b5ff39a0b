"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from ontokit.corpus.sources import RawRecord
from ontokit.corpus.streams import is_named, open_bytes
from ontokit.extras import missing_extra


def read_parquet(path: Path, name: str) -> Iterator[RawRecord]:
    """One record a row. Its index is at its end, so a pipe has to be read whole first."""
    try:
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise ValueError(missing_extra("Parquet", "parquet")) from None

    with open_bytes(path) as stream:
        try:
            source = stream if is_named(path) else BytesIO(stream.read())
            table = ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
            batches = table.iter_batches(batch_size=128, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield RawRecord(f"{name}:row {number}", row)
        except ArrowException as error:
            raise ValueError(f"cannot be read as Parquet: {error}") from None
