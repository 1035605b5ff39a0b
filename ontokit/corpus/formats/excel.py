"""Excel's workbooks: a record for each row of each sheet that has the text column."""

import logging
from collections.abc import Iterator
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ontokit.corpus.formats.office import office_archive
from ontokit.corpus.formats.tables import LINES_ABOVE, is_header, no_text_column, row_record
from ontokit.corpus.sources import Corpus, RawRecord

log = logging.getLogger(__name__)


def read_excel(content: bytes, name: str, corpus: Corpus) -> Iterator[RawRecord]:
    """A formula gives the value that was saved with it."""
    try:
        with CalamineWorkbook.from_filelike(office_archive(content, ".xlsx")) as book:
            yield from _sheets(book, name, corpus)
    except CalamineError as error:
        raise ValueError(f"cannot be read as an Excel workbook: {error}") from None


def _sheets(book: CalamineWorkbook, name: str, corpus: Corpus) -> Iterator[RawRecord]:
    passed: dict[str, list[str]] = {}
    is_read = has_rows = False
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        if not sheet.height:
            continue
        rows = enumerate((list(map(_value, row)) for row in sheet.iter_rows()), 1)
        columns, has_text = _header(rows, corpus)
        if not has_text or about.visible != SheetVisibleEnum.Visible:
            passed[about.name] = columns
            continue
        is_read = True
        for number, cells in rows:
            if any(cell != "" for cell in cells) and cells != columns:
                has_rows = True
                place = f"{name}:sheet {about.name!r}, row {number}"
                yield RawRecord(place, row_record(columns, cells, corpus))
    if passed and not is_read:
        raise no_text_column(next(iter(passed.values())), corpus)
    if passed:
        sheets = ", ".join(map(repr, passed))
        log.warning("%s: passed over sheets that are hidden or lack the text: %s", name, sheets)
    elif not is_read:
        log.warning("%s is empty", name)
    elif not has_rows:
        log.warning("%s has a header but no rows", name)


def _header(rows: Iterator[tuple[int, list[Any]]], corpus: Corpus) -> tuple[list[str], bool]:
    """The header and True, or else the names in the likeliest row and False."""
    widest: list[str] = []
    filled = ([str(cell) for cell in cells] for _, cells in rows if any(cells))
    for cells in islice(filled, LINES_ABOVE):
        if is_header(cells, widest, corpus):
            return cells, True
        if len(widest) < 2:
            widest = max(widest, list(filter(None, cells)), key=len)
    return widest, False


def _value(cell: Any) -> Any:
    """Excel keeps every number as a float."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell.replace("\r\n", "\n").strip() if isinstance(cell, str) else cell
