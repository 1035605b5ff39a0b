"""Which line breaks end a paragraph, and which only wrap it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ontokit.corpus.language import ENGLISH

BREAKS = "\n\r\f\u2028\u2029"
_LINE = re.compile(rf"([^{BREAKS}]*)(\r\n|[{BREAKS}]|\Z)")
MARKER = re.compile(r"\s*([-*+•‣◦▪–]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
# Nobody wraps text narrower or wider than this.
_WRAPPED = range(40, 140)


def blocks(text: str) -> Iterator[tuple[int, int]]:
    """Paragraphs, headlines and the items of lists: no sentence runs from one into the next."""
    starts = [0]
    if any(mark in text for mark in BREAKS):
        paragraph: list[tuple[int, str]] = []
        for line in _LINE.finditer(text):
            if words := line[1].strip():
                paragraph.append((line.start(), words))
            elif paragraph:
                starts += _starts(paragraph)
                paragraph = []
    return pairwise([*starts, len(text)])


def _starts(paragraph: list[tuple[int, str]]) -> Iterator[int]:
    """The first line, and each other that does not merely go on with a wrapped one."""
    yield paragraph[0][0]
    width = max(_WRAPPED.start, *(len(line) for _, line in paragraph))
    headlines = len(paragraph) > 3 and not any(line[0].islower() for _, line in paragraph)
    for (_, above), (start, line) in pairwise(paragraph):
        word = line.split(maxsplit=1)[0]
        if MARKER.match(line) or above.startswith(("# ", "##")):
            yield start
        elif line[0].islower() or above[-1] in ",-" or above.rsplit(maxsplit=1)[-1] in ENGLISH:
            continue
        elif (
            headlines
            or width not in _WRAPPED
            or len(above) + len(word) < 0.75 * width  # the word would have fitted
            or (word.istitle() and word.lower() in ENGLISH)
        ):
            yield start
