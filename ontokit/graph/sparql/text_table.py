"""Rows of text in aligned columns. In a terminal they fit its width, and nothing is cut off."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

_GAP = "  "
_WIDEST_PADDING = 60
_NARROWEST = 20  # A column that is wrapped more tightly is hard to read.

Cells = Sequence[str]


def plain_lines(names: Cells, rows: Sequence[Cells]) -> Iterator[str]:
    """One line for each row, however long, as a pipe or a file needs it."""
    widths = [min(max(map(len, c)), _WIDEST_PADDING) for c in zip(names, *rows, strict=True)]
    for row in (names, ["-" * width for width in widths], *rows):
        yield _GAP.join(map(str.ljust, row, widths))


def fitted_lines(names: Cells, rows: Sequence[Cells], width: int) -> Iterator[str]:
    """Long cells are wrapped. If the columns still have no room, each row becomes a list."""
    columns = list(map(set, zip(names, *rows, strict=True)))
    if widths := _widths(columns, width - len(_GAP) * (len(names) - 1)):
        for row in (names, ["-" * each for each in widths], *rows):
            yield from _wrapped(row, widths)
    elif not rows:
        yield from _wrapped([_GAP.join(names)], [width])
    elif names:
        margin = min(max(map(_width, names)), width // 2)
        for number, row in enumerate(rows):
            if number:
                yield ""
            for pair in zip(names, row, strict=True):
                yield from _wrapped(pair, [margin, width - margin - len(_GAP)])


def _widths(columns: list[set[str]], room: int) -> list[int] | None:
    """No word is broken, since it may be an IRI to copy. Spare room goes to the narrowest."""
    wanted = [max(map(_width, cells)) for cells in columns]
    longest = [max(_width(word) for x in cells for word in x.split(" ")) for cells in columns]
    widths = [max(word, min(cell, _NARROWEST)) for word, cell in zip(longest, wanted, strict=True)]
    for _ in range(room - sum(widths)):
        if wrapped := [at for at, width in enumerate(widths) if width < wanted[at]]:
            widths[min(wrapped, key=widths.__getitem__)] += 1
    return widths if sum(widths) <= room else None


def _wrapped(row: Cells, widths: list[int]) -> Iterator[str]:
    for line in zip_longest(*map(_lines_of, row, widths), fillvalue=""):
        yield _GAP.join(map(_padded, line, widths))


def _lines_of(cell: str, width: int) -> list[str]:
    if _width(cell) <= width:
        return [cell]
    import wcwidth

    return wcwidth.wrap(cell, max(width, 2), break_on_hyphens=False)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    """How many of a terminal's cells it takes: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    import wcwidth

    return wcwidth.width(text)
