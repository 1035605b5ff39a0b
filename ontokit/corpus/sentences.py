"""Where a text's sentences start and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries

from ontokit.corpus.language import ENGLISH

# The splitter never cuts between two quotation marks or brackets, so one that is left open would
# swallow the rest of its paragraph. It gets the text with spaces in their place.
_ENCLOSING = re.compile(r"""["'`()\[\]{}<>«»‹›‘’‚‛“”„‟《》「」『』〈〉（）]""")
_FOOTNOTES = re.compile(r"(?<=[.!?\"”])(\[\d{1,3}\])+(?=\s)")
_SPEECH = re.compile(r"""[!?](?=["”’']\s+[a-z])""")
_BREAKS = "\n\r\f\u2028\u2029"
_LINE = re.compile(rf"([^{_BREAKS}]*)(\r\n|[{_BREAKS}]|\Z)")
_MARKER = re.compile(r"\s*([-*+•‣◦▪–]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
# Nobody wraps text narrower or wider than this.
_WRAPPED = range(40, 140)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence, without the white space around it."""
    cuts = [start + cut for start, end in _blocks(text) for cut in _cuts(text[start:end])]
    spans = []
    for start, end in pairwise([*cuts, len(text)]):
        if sentence := text[start:end].rstrip():
            spans.append((start + len(sentence) - len(sentence.lstrip()), start + len(sentence)))
    return spans


def _cuts(block: str) -> list[int]:
    """Where each sentence of `block` starts."""
    shown = block
    if marker := _MARKER.match(block):
        shown = " " * marker.end() + block[marker.end() :]
    if "]" in block:
        shown = _FOOTNOTES.sub(lambda found: " " * len(found[0]), shown)
    if "!" in block or "?" in block:
        shown = _SPEECH.sub(",", shown)
    for mark in _BREAKS:
        shown = shown.replace(mark, " ")
    cuts = [0]
    for found in get_sentence_boundaries("en", _ENCLOSING.sub(" ", shown))[1:]:
        cut = found["start_index"]
        # An opening mark belongs to the sentence that follows it.
        opening = cut
        while opening > cuts[-1] and _ENCLOSING.match(block, opening - 1):
            opening -= 1
        opens = block[opening - 1].isspace() and not block[cut : cut + 1].isspace()
        cuts.append(opening if opens else cut)
    return cuts


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Paragraphs, headlines and the items of lists: no sentence runs from one into the next."""
    starts = [0]
    if any(mark in text for mark in _BREAKS):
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
        if _MARKER.match(line) or above.startswith(("# ", "##")):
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
