"""CSV and TSV as spreadsheets save them: any usual separator, and notes above the header."""

import csv
import logging
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ontokit.corpus.limits import MAX_RECORD, TOO_LONG
from ontokit.corpus.sources import Corpus, RawRecord, same_name
from ontokit.corpus.streams import lines, undecoded

log = logging.getLogger(__name__)

# The first splits nothing: in a table of one column, every comma is part of the text.
_SEPARATORS = "\x1f,;\t|"
LINES_ABOVE = 20


def read_table(pieces: Iterator[str], name: str, corpus: Corpus, tabs: bool) -> Iterator[RawRecord]:
    """One record a row. The header is the line that names the text field."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD))
    rest = lines(pieces)
    top = list(islice(rest, LINES_ABOVE))
    above, separator, columns = _header(top, corpus)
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
            record = row_record(columns, cells, corpus)
            yield RawRecord(place, undecoded("".join(cells)) or record)
    if empty:
        log.warning("%s has a header but no rows", name)


def is_header(cells: list[str], widest: list[str], corpus: Corpus) -> bool:
    """Whether a row names the text. `widest` has the filled cells of a row above it."""
    # A line that is no wider than one above it is data, even if it holds the word.
    wide = sum(map(bool, cells)) > len(widest) or len(cells) == 1
    if not wide or _lacking(cells, corpus):
        return False
    if twice := [cell for cell in cells if cell and cells.count(cell) > 1]:
        raise ValueError(f"two columns are called {twice[0]!r}; rename one")
    return True


def no_text_column(first_row: list[str], corpus: Corpus) -> ValueError:
    """The fault of a table that has no header."""
    (name, *_) = _lacking(first_row, corpus) or corpus.text_fields()
    return ValueError(
        f"no column is called {name!r}; name one with --text-field. "
        f"The first row has: {', '.join(map(repr, first_row))[:300]}"
    )


def row_record(columns: list[str], cells: Sequence[object], corpus: Corpus) -> dict[str, object]:
    """An empty cell is left out, unless it is one of the text's."""
    wanted = corpus.text_fields(columns)
    return {
        column or f"column {number}": None if cell == "" else cell
        for number, (column, cell) in enumerate(zip(columns, cells, strict=False), 1)
        if cell != "" or any(same_name(column, name) for name in wanted)
    }


def _lacking(cells: list[str], corpus: Corpus) -> list[str]:
    return [n for n in corpus.text_fields(cells) if not any(same_name(c, n) for c in cells)]


def _header(top: list[str], corpus: Corpus) -> tuple[int, str, list[str]]:
    widest: list[str] = []
    for index, line in enumerate(top):
        splits = {each: _split(line[:100_000], each) for each in _SEPARATORS}
        # "title,text" is two columns, before it is the one name that `--text-field` may also be.
        for separator, cells in sorted(splits.items(), key=lambda each: "," in "".join(each[1])):
            if is_header(cells, widest, corpus):
                if fault := undecoded(line):
                    raise fault
                return index, separator, cells
        named = max(([cell for cell in cells if cell] for cells in splits.values()), key=len)
        if not line.startswith("sep=") and len(widest) < 2:
            widest = max(widest, named, key=len)
    raise undecoded("".join(widest)) or no_text_column(widest, corpus)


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
