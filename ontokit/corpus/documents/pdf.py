"""A PDF's text, as paragraphs of whole words."""

import logging
import re
from collections.abc import Iterator
from ctypes import c_double
from math import hypot
from statistics import median
from threading import Lock
from typing import Any

from pypdfium2 import PdfDocument, PdfiumError, raw

from ontokit.corpus.documents.furniture import without_furniture
from ontokit.corpus.documents.layout import Line, Page, Paragraph, paragraphs_of, usual_size
from ontokit.corpus.documents.paragraphs import as_text
from ontokit.corpus.edits import Edited
from ontokit.corpus.hyphens import hyphen_edits
from ontokit.corpus.plain_text import character_edits

log = logging.getLogger(__name__)

_PDFIUM = Lock()  # It may not be called from two threads at once.
# PDFium writes U+FFFE for a hyphen at a line's end, and goes on without a line break.
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?(?: *\ufffe)?")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f]")
_PAGES_SHOWN = 10


def read_pdf(content: bytes, name: str) -> dict[str, Any]:
    """The text is taken in the order in which it is drawn, which is column by column."""
    try:
        with _PDFIUM, PdfDocument(content) as file:
            pages = [_page(page) for page in file]
            stated_title = file.get_metadata_value("Title").strip()
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ValueError("this PDF has a password; save a copy without one") from None
        raise ValueError("this is no PDF, or it is cut short or damaged") from None
    pages = without_furniture(pages)
    if not (paragraphs := paragraphs_of(pages)):
        raise ValueError("this PDF has no text; if it is a scan, run OCR on it first")
    if scans := [str(n) for n, page in enumerate(pages, 1) if page.has_image and not page.lines]:
        shown = ", ".join(scans[:_PAGES_SHOWN]) + (", ..." if scans[_PAGES_SHOWN:] else "")
        log.warning("%s: these pages have no text, and may be scans: %s", name, shown)
    text = _in_whole_words(paragraphs)
    first = paragraphs[0]
    if stated_title and stated_title in text:  # It may also be the name of a program or a file.
        title = stated_title
    elif len(first) <= 3 and first[0].size > 1.15 * usual_size(pages):
        title = text.partition("\n")[0]
    else:
        title = None
    return {"text": text, "title": title}


def _page(page: Any) -> Page:
    _, bottom, _, top = page.get_bbox()
    lines = list(_lines(page.get_textpage()))
    has_image = len(lines) < 5 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    page.close()
    return Page(lines, bottom, top, has_image)


def _lines(characters: Any) -> Iterator[Line]:
    text = characters.get_text_range(errors="replace")
    done = units = 0
    for found in _LINE.finditer(text):
        start, end = found.span()
        middle = start + len(text[start : (start + end + 1) // 2].rstrip()) - 1
        glyphs = []
        # Three letters, since the first may be a drop capital and the last a footnote's mark.
        for at in start, middle, end - 1:
            units += len(text[done:at].encode("utf-16-le")) // 2  # PDFium counts in these.
            done = at
            glyphs.append(_glyph(characters, units))
        xs, baselines, sizes = zip(*glyphs, strict=True)
        if words := _UNPRINTABLE.sub("", found[0]).replace("\ufffe", "-").strip():
            size = max(median(sizes), 1)
            yield Line(words, min(xs), max(xs) + size / 2, median(baselines), size)


def _glyph(characters: Any, at: int) -> tuple[float, float, float]:
    """Where a character starts on its baseline, and the size of its type."""
    index = raw.FPDFText_GetCharIndexFromTextIndex(characters, at)
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(characters, index, x, y)
    raw.FPDFText_GetMatrix(characters, index, matrix)
    return x.value, y.value, raw.FPDFText_GetFontSize(characters, index) * hypot(matrix.c, matrix.d)


def _in_whole_words(paragraphs: list[Paragraph]) -> str:
    text = as_text("\n".join(line.text for line in lines) for lines in paragraphs)
    for edits in character_edits, hyphen_edits:
        text = Edited(text, edits(text)).text
    # A line may also end at a dash or a slash, with no space to follow.
    text = re.sub(r"(?<=\w[–—/])\n(?=\w)", "", text)
    return re.sub(r"(?<!\n)\n(?!\n)", " ", text)
