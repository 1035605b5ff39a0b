"""A Word file as it reads with its tracked changes accepted, without page headers or comments."""

from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ontokit.corpus.documents.paragraphs import as_text
from ontokit.corpus.formats.office import office_archive

_PARAGRAPH, _RUN, _HIDDEN = qn("w:p"), qn("w:r"), f"{qn('w:rPr')}/{qn('w:vanish')}"
# A text box is stored twice, the second time for old programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNREAD = (qn("w:del"), qn("w:moveFrom"), _FALLBACK)
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
_HEADLINES = ("Title", "Heading 1")


def read_word(content: bytes) -> dict[str, Any]:
    """The body, with its tables and text boxes, and then the footnotes and endnotes."""
    archive = office_archive(content, ".docx")
    try:
        file = Document(archive)
        notes = (each.target_part for each in file.part.rels.values() if each.reltype in _NOTES)
        parts = [file.element.body, *(parse_xml(each.blob) for each in notes)]
    except Exception as error:  # It passes on those of zipfile, zlib and lxml.
        raise ValueError("this is no Word file, or it is damaged") from error
    if not (text := as_text(words for part in parts for words in _paragraphs(part))):
        raise ValueError("this Word file has no text; if it holds scans, run OCR on them first")
    first = next((each for each in file.paragraphs if each.text.strip()), None)
    is_headline = first and first.style is not None and first.style.name in _HEADLINES
    title = first.text if first and is_headline else _stated_title(file, text)
    return {"text": text, "title": title}


def _paragraphs(part: Any) -> Iterator[str]:
    """The library's own paragraphs leave out insertions, content controls and text boxes."""
    for element in list(part.iter(*_UNREAD)):
        element.getparent().remove(element)
    for paragraph in part.iter(_PARAGRAPH):
        own = (run for run in paragraph.iter(_RUN) if _paragraph_of(run) is paragraph)
        yield "".join(run.text for run in own if not _is_hidden(run))


def _paragraph_of(run: Any) -> Any:
    return next(run.iterancestors(_PARAGRAPH))


def _is_hidden(run: Any) -> bool:
    return run.find(_HIDDEN) is not None and run.find(_HIDDEN).val


def _stated_title(file: Any, text: str) -> str | None:
    """A file's properties often keep the title of the file that it was copied from."""
    title: str = file.core_properties.title
    return title if title in text else None
