"""CSV and TSV as spreadsheets save them: any usual separator, and notes above the header."""

import csv
import logging
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from ontokit.corpus.limits import MAX_RECORD, TOO_LONG
from ontokit.corpus.sources import RawRecord, same_name
from ontokit.corpus.streams import lines, undecoded

log = logging.getLogger(__name__)

# The first splits nothing: in a table of one column, every comma is part of the text.
_SEPARATORS = "\x1f,;\t|"
_LINES_ABOVE = 20


def read_table(
    pieces: Iterator[str], name: str, text_field: str, tabs: bool
) -> Iterator[RawRecord]:
    """One record a row. The header is the line that names `text_field`."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD))
    rest = lines(pieces)
    top = list(islice(rest, _LINES_ABOVE))
    above, separator, columns = _header(top, text_field)
    if any(line.strip() and not line.startswith("sep=") for line in top[:above]):
        log.info("%s: the table starts on line %d", name, above + 1)
    # Files with tabs are often written with no quoting at all.
    rows = _rows(chain(top[above + 1 :], rest), separator, len(columns), tabs or separator == "\t")
    empty = True
    for offset, cells in rows:
        place = f"{name}:{above + 2 + offset}"
        empty = empty and not (isinstance(cells, ValueError) or any(cells))
        if isinstance(cells, ValueError):
            yield RawRecord(place, cells)
        elif any(cells) and cells != columns:  # joined files repeat their header
            pairs = zip(columns, cells, strict=False)
            record = {
                column or f"column {n}": cell or None
                for n, (column, cell) in enumerate(pairs, 1)
                if cell or same_name(column, text_field)
            }
            yield RawRecord(place, undecoded("".join(cells)) or record)
    if empty:
        log.warning("%s has a header but no rows", name)


def _header(top: list[str], text_field: str) -> tuple[int, str, list[str]]:
    widest: list[str] = []
    for index, line in enumerate(top):
        splits = {each: _split(line[:100_000], each) for each in _SEPARATORS}
        for separator, cells in splits.items():
            # A line that is no wider than one above it is data, even if it holds the word.
            wide = sum(map(bool, cells)) > len(widest) or len(cells) == 1
            if wide and any(same_name(cell, text_field) for cell in cells):
                if fault := undecoded(line):
                    raise fault
                if twice := [cell for cell in cells if cell and cells.count(cell) > 1]:
                    raise ValueError(f"two columns are called {twice[0]!r}; rename one")
                return index, separator, cells
        named = max(([cell for cell in cells if cell] for cells in splits.values()), key=len)
        if not line.startswith("sep=") and len(widest) < 2:
            widest = max(widest, named, key=len)
    raise undecoded("".join(widest)) or ValueError(
        f"no column is called {text_field!r}; name one with --text-field. "
        f"The first row has: {', '.join(map(repr, widest))[:300]}"
    )


def _split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip().lstrip("\ufeff") for cell in cells]


def _rows(
    source: Iterator[str], separator: str, width: int, unquoted: bool
) -> Iterator[tuple[int, list[str] | ValueError]]:
    """Each row and its first line. A stray quote costs one line: those it swallowed are reread."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(source, ""):
            size = size + len(line) if taken else len(line)
            taken.append(line)
            if size > MAX_RECORD:
                raise csv.Error(TOO_LONG)
            yield line

    def start() -> Iterator[list[str]]:
        return csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)

    number, reader = 0, start()
    while True:
        taken.clear()
        row: list[str] | ValueError
        try:
            row = _fitted(next(reader), width)
        except StopIteration:
            return
        except csv.Error as error:
            quoting = "a quotation mark is left open, or is inside a cell and not doubled"
            row = ValueError(TOO_LONG if str(error) == TOO_LONG else quoting)
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = start()
            if unquoted and len(taken[0]) <= MAX_RECORD:
                plain = _fitted(taken[0].split(separator), width)
                row = plain if isinstance(plain, list) else row
        yield number, row
        number += len(taken)


def _fitted(cells: list[str], width: int) -> list[str] | ValueError:
    cells = [cell.strip() for cell in cells]
    if not any(cells) or (len(cells) >= width and not any(cells[width:])):
        return cells[:width]
    return ValueError(
        f"the header has {width} cells and this row has {len(cells)}; "
        "a text that holds the separator or a line break needs quotation marks around it"
    )
