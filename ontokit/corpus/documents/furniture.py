"""Takes running heads, running feet and page numbers off printed pages."""

import re
from collections import Counter
from dataclasses import replace

from ontokit.corpus.documents.layout import Line, Page, usual_size, usual_spacing

_NUMBER = r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
_ONLY_NUMBER = re.compile(rf"\W*(?:page |p\. ?)?{_NUMBER}(?: ?(?:of|/) ?\d+)?[\s\])–—|-]*", re.I)
# In points from a page's edge: how far in furniture may be, how far a head in small type is
# taken for furniture on that alone, and how far the body hardly ever reaches.
_EDGE, _HEAD, _MARGIN = 135, 75, 46
_MOST_ROWS = 3


def without_furniture(pages: list[Page]) -> list[Page]:
    """Furniture stands apart at a page's top or bottom, and is repeated or shows the page number.

    On a single page nothing is repeated, so what stands in the very margin counts too.
    """
    usual = usual_size(pages)
    gap = 1.3 * usual * usual_spacing(pages)
    outer = [_set_apart(page, page.top, gap) + _set_apart(page, page.bottom, gap) for page in pages]
    repeats = Counter(key for lines in outer for key in set(map(_key, lines)))

    def is_furniture(line: Line, page: Page, number: int) -> bool:
        if repeats[_key(line)] > 1 or _ONLY_NUMBER.fullmatch(line.text):
            return True
        if line.size > 1.05 * usual or line.text.endswith("."):  # a heading, or a footnote
            return False
        words = line.text.split()
        above, below = _depth(line, page.top), _depth(line, page.bottom)
        is_head = above < _HEAD and line.size < 0.95 * usual
        return is_head or min(above, below) < _MARGIN or str(number) in (words[0], words[-1])

    bare = []
    for number, (page, lines) in enumerate(zip(pages, outer, strict=True), 1):
        furniture = {line for line in lines if is_furniture(line, page, number)}
        bare.append(replace(page, lines=[line for line in page.lines if line not in furniture]))
    # What has nothing else is no furniture.
    return bare if any(page.lines or page.has_image for page in bare) else pages


def _set_apart(page: Page, edge: float, gap: float) -> list[Line]:
    """The few lines near an edge that are more than `gap` from the others."""
    inwards = sorted(page.lines, key=lambda line: _depth(line, edge))
    for count, line in enumerate(inwards, 1):
        rows = 1 + abs(line.baseline - inwards[0].baseline) / (1.2 * line.size)
        if _depth(line, edge) > _EDGE or round(rows) > _MOST_ROWS:
            break
        if count == len(inwards) or abs(inwards[count].baseline - line.baseline) > gap:
            return inwards[:count]
    return []


def _depth(line: Line, edge: float) -> float:
    """How far the middle of a line is from an edge."""
    return abs(line.baseline + line.size / 3 - edge)


def _key(line: Line) -> tuple[str, int]:
    """What stays the same from page to page: the words but for numbers, and the height."""
    return re.sub(r"\d+", "0", line.text), round(line.baseline / 4)
