"""Triples as three columns of numbered terms, and the way back to N-Triples."""

from collections.abc import Collection, Iterable, Iterator
from io import BytesIO
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray
from pyoxigraph import Quad, RdfFormat, Triple, parse, serialize

from ontokit.ontology.vocabulary import RDF

Rows = NDArray[np.uint32]  # Shape (3, triples): subjects, predicates and objects.

_BLOCK = 20_000  # Small enough for each block to reuse the memory of the last.


class Terms:
    """Numbers terms by their N-Triples spelling, which Oxigraph makes the same for equal terms."""

    def __init__(self) -> None:
        self._categories = pl.Categories.random()
        # Polars forgets the numbering once no column uses it.
        self._column = pl.Series(dtype=pl.Categorical(self._categories))
        self._spellings = pl.Series(dtype=pl.String)

    def number(self, terms: Iterable[object]) -> list[int]:
        return self._numbers(pl.Series(list(map(str, terms)), dtype=pl.String)).to_list()

    def spelling(self, number: int) -> str:
        return str(self._categories[number])

    def read(self, triples: Iterable[Triple | Quad]) -> Rows:
        """Number a stream of triples. They pass through Rust a block at a time, for speed."""
        stream, blocks = iter(triples), [np.empty((3, 0), np.uint32)]
        while block := serialize(islice(stream, _BLOCK), format=RdfFormat.N_TRIPLES):
            lines = pl.read_lines(block).to_series().str.strip_suffix(" .")
            columns = lines.str.splitn(" ", 3).struct.unnest()
            blocks.append(np.stack([self._numbers(column).to_numpy() for column in columns]))
        return np.concatenate(blocks, axis=1)

    def write(self, rows: Rows) -> Iterator[bytes]:
        """Blocks of N-Triples."""
        spellings = self._spelt(rows)
        for start in range(0, rows.shape[1], _BLOCK):
            columns = map(spellings.gather, rows[:, start : start + _BLOCK])
            pl.DataFrame(dict(zip("spo", columns, strict=True))).write_csv(
                block := BytesIO(),
                include_header=False,
                separator=" ",
                quote_style="never",
                line_terminator=" .\n",
            )
            yield block.getvalue()

    def select(
        self, rows: Rows, predicates: Collection[object], types: Collection[object]
    ) -> list[Quad]:
        """The triples with one of `predicates`, and those that give one of `types`."""
        (is_a,) = self.number([RDF.type])
        wanted = np.isin(rows[1], self.number(predicates))
        wanted |= (rows[1] == is_a) & np.isin(rows[2], self.number(types))
        text = b"".join(self.write(self.valid(rows[:, wanted])))
        return list(parse(text, RdfFormat.N_TRIPLES, lenient=True))

    def valid(self, rows: Rows) -> Rows:
        """The rows that RDF allows. Rules also make literal subjects and blank predicates."""
        spellings = self._spelt(rows)
        named = (spellings.str.starts_with("<") & ~spellings.str.starts_with("<<")).to_numpy()
        nodes = named | spellings.str.starts_with("_").to_numpy()
        return rows.compress(nodes[rows[0]] & named[rows[1]], axis=1)

    def _numbers(self, spellings: pl.Series) -> pl.Series:
        return spellings.cast(self._column.dtype).to_physical()

    def _spelt(self, rows: Rows) -> pl.Series:
        if rows.size and rows.max() >= len(self._spellings):
            self._spellings = self._categories.to_series()
        return self._spellings


def distinct(rows: Rows) -> Rows:
    """The rows in their order, without repeats."""
    frame = pl.DataFrame(dict(zip("spo", rows, strict=True)))
    # Sorting hashes is far cheaper than comparing rows, and most input has few repeats or none.
    hashes = frame.hash_rows().to_numpy()
    ordered = np.sort(hashes)
    repeated = pl.Series(ordered[1:][ordered[1:] == ordered[:-1]])
    suspects = frame.with_row_index().filter(pl.Series(hashes).is_in(repeated.implode()))
    repeats = suspects.filter(~pl.struct(*"spo").is_first_distinct())["index"]
    return np.delete(rows, repeats.to_numpy(), axis=1)
