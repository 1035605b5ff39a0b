"""Where a text's sentences start and end."""

import re
from itertools import pairwise

from sentencex import get_sentence_boundaries

from ontokit.corpus.blocks import BREAKS, MARKER, blocks
from ontokit.corpus.plain_text import PlainText

# The splitter never cuts between two quotation marks or brackets, so one that is left open would
# swallow the rest of its paragraph. It gets the text with spaces in their place.
_ENCLOSING = re.compile(r"""["'`()\[\]{}<>«»‹›‘’‚‛“”„‟《》「」『』〈〉（）]""")
_FOOTNOTES = re.compile(r"(?<=[.!?\"”])(\[\d{1,3}\])+(?=\s)")
_SPEECH = re.compile(r"""[!?](?=["”’']{1,2}\s+[a-z])""")
# Without its mark, the last letter of "didn't." or "km/h." would pass for an initial.
_BEFORE_LAST_LETTER = re.compile(r"['’/](?=[a-z]\)?\.)")

_TITLES = (
    "Ms|Mx|Cllr|Coun|Ald|Amb|Atty|Secy|Govs|Dep|Engr|Cdr|Cpt|Lieut|Spc|Pte|Ofc|Const|Cst|Tpr"
    "|Smt|Mohd|Wm|Ste|Ft"
)
_DAY = (
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b(?!['’]s)"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d"
)
_ZONE = r"[A-Z]{1,3}T\b|UTC|Eastern|Central|Mountain|Pacific|(?:[A-Z]\w+ ){1,2}[Tt]ime\b"
# Full stops that the splitter takes for the end of a sentence.
_ABBREVIATION = re.compile(
    rf"\b(?:(?:{_TITLES})\."
    rf"|[AaPp]\.[Mm]\.(?=\s+(?:{_DAY}|{_ZONE}|[(\[]))"
    rf"|(?:Mass|Wash)\.(?=\s+(?:{_DAY}|[(—–-]))"
    r"|[A-Z]\.(?=[A-Z][a-z]\.)"  # "W.Va."
    r"|[A-Z][a-z]{1,4}\.(?=,|\s+[a-z]+\b(?!-)))"
)
_LONGEST_ABBREVIATION, _LOOK_AHEAD = 10, 40  # characters


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence, without the white space or markup around it."""
    plain = PlainText(text)
    return list(map(plain.stored_span, split_plain(plain.text)))


def split_plain(text: str) -> list[tuple[int, int]]:
    """As `split_sentences`, for a text that is plain words already."""
    cuts = [start + cut for start, end in blocks(text) for cut in _cuts(text[start:end])]
    spans = []
    for start, end in pairwise([*cuts, len(text)]):
        if sentence := text[start:end].rstrip():
            spans.append((start + len(sentence) - len(sentence.lstrip()), start + len(sentence)))
    return spans


def _cuts(block: str) -> list[int]:
    """Where each sentence of `block` starts."""
    shown = block
    if marker := MARKER.match(block):
        shown = " " * marker.end() + block[marker.end() :]
    if "]" in block:
        shown = _FOOTNOTES.sub(lambda found: " " * len(found[0]), shown)
    if "!" in block or "?" in block:
        shown = _SPEECH.sub(",", shown)
    shown = _BEFORE_LAST_LETTER.sub("x", shown)
    for mark in BREAKS:
        shown = shown.replace(mark, " ")
    cuts = [0]
    for found in get_sentence_boundaries("en", _ENCLOSING.sub(" ", shown))[1:]:
        cut = found["start_index"]
        # An opening mark belongs to the sentence that follows it.
        opening = cut
        while opening > cuts[-1] and _ENCLOSING.match(block, opening - 1):
            opening -= 1
        opens = block[opening - 1].isspace() and not block[cut : cut + 1].isspace()
        if not _follows_abbreviation(block, cut):
            cuts.append(opening if opens else cut)
    return cuts


def _follows_abbreviation(block: str, cut: int) -> bool:
    start = max(0, cut - _LONGEST_ABBREVIATION)
    stop = block.rfind(".", start, cut)
    found = _ABBREVIATION.finditer(block, start, cut + _LOOK_AHEAD)
    return any(each.end() == stop + 1 for each in found)
