"""Puts the lines of printed pages together as paragraphs, across columns and pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from ontokit.corpus.blocks import MARKER


@dataclass(frozen=True, slots=True)
class Line:
    """Positions are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float  # of its type


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    bottom: float
    top: float
    has_image: bool = False


Paragraph = list[Line]

_FINISHED = re.compile(r"""[.!?:…]["'”’)\]]*(?:(?<!\d[.:])\d{1,3})?$""")  # with a footnote's mark
_ABBREVIATION = re.compile(r"\b[A-Z][a-z]{0,2}\.$")
_BULLETS = "•‣◦▪●■\uf0b7"  # Word draws its own with a private character.
_INTERRUPTIONS = 8  # The most footnotes and captions that may stand inside a paragraph.
_NARROWEST = 8  # No column is narrower than this many times the size of its type.


def paragraphs_of(pages: list[Page]) -> list[Paragraph]:
    """A footnote or a caption that interrupts a paragraph comes after it."""
    spacing, size = usual_spacing(pages), usual_size(pages)
    paragraphs: list[Paragraph] = []
    for page in pages:
        above = None
        for block in _blocks(page.lines, spacing):
            first, *others = _split(block)
            opens_column = above is None or _step(above, block[0]) < -0.5
            is_heading = first[0].size > 1.05 * size
            if begun := _begun(
                paragraphs[-_INTERRUPTIONS:], first, opens_column and not is_heading
            ):
                begun.extend(first)
            else:
                paragraphs.append(first)
            paragraphs += others
            above = block[-1]
    return paragraphs


def usual_spacing(pages: list[Page]) -> float:
    """The distance from a line to the next in its paragraph, in sizes of their type."""
    pairs = (pair for page in pages for pair in pairwise(page.lines))
    steps = (_step(above, line) for above, line in pairs if line.text[0].islower())
    return median_low([step for step in steps if 0.5 < step < 2.6] or [1.2])


def usual_size(pages: list[Page]) -> float:
    """The size of the body's type."""
    return median_low([line.size for page in pages for line in page.lines] or [1])


def _blocks(lines: list[Line], spacing: float) -> Iterator[list[Line]]:
    """The runs of lines that stand evenly one under another, in type of one size."""
    start = 0
    for end, (above, line) in enumerate(pairwise(lines), 1):
        if not (_is_same_size(above, line) and -0.5 < _step(above, line) < 1.2 * spacing):
            yield lines[start:end]
            start = end
    if lines:
        yield lines[start:]


def _split(block: list[Line]) -> Iterator[Paragraph]:
    """With no space between paragraphs, one ends at a short line or before an indented one."""
    edge = max(line.right for line in block)
    start = 0
    for end, (above, line) in enumerate(pairwise(block), 1):
        if line.text[0].islower() or above.text.endswith(("-", ",")):
            continue
        is_marked = line.left - above.left > line.size / 2 or MARKER.match(line.text)
        is_item = line.text[0] in _BULLETS
        if is_item or _has_room(above, edge, line) or (is_marked and _FINISHED.search(above.text)):
            yield block[start:end]
            start = end
    yield block[start:]


def _begun(recent: list[Paragraph], rest: Paragraph, opens_column: bool) -> Paragraph | None:
    """The paragraph that a block's first lines go on with, if there is one."""
    line = rest[0]
    is_lower_case = line.text[0].islower()
    only_notes_between = True
    for begun in reversed(recent):
        if _is_same_size(begun[-1], line):
            # Only a plain sign lets a sentence go on past other text of its own size.
            may_go_on = is_lower_case and (only_notes_between or len(begun) > 1)
            if (may_go_on or (opens_column and only_notes_between)) and _is_cut(begun, rest):
                return begun
        only_notes_between &= begun[-1].size < 0.95 * line.size
    return None


def _is_cut(begun: Paragraph, rest: Paragraph) -> bool:
    """Whether a paragraph stops in the middle of a sentence, at the end of a full line."""
    last = begun[-1]
    if _FINISHED.search(last.text) and not _ABBREVIATION.search(last.text):
        return False
    width = max(_NARROWEST * last.size, *(each.right - each.left for each in begun + rest))
    return not _has_room(last, last.left + width, rest[0])


def _has_room(above: Line, edge: float, line: Line) -> bool:
    """Whether the first word of `line` would easily have fitted at the end of `above`."""
    letters = len(line.text.split()[0]) + 1
    return edge - above.right > (0.6 * letters + 1) * line.size


def _step(above: Line, line: Line) -> float:
    return (above.baseline - line.baseline) / line.size


def _is_same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.07 * one.size
