"""Where a text's sentences start and end."""

import re

from sentencex import get_sentence_boundaries

# The splitter never cuts between two quotation marks or brackets, so one that is left open would
# swallow the rest of its paragraph. It gets the text with spaces in their place.
_ENCLOSING = re.compile(r"""["'`()\[\]{}<>«»‹›‘’‚‛“”„‟《》「」『』〈〉（）]""")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence, without the white space around it."""
    cuts = [0]
    for found in get_sentence_boundaries("en", _ENCLOSING.sub(" ", text))[1:]:
        cut = found["start_index"]
        # An opening mark belongs to the sentence that follows it.
        opening = cut
        while opening > cuts[-1] and _ENCLOSING.match(text, opening - 1):
            opening -= 1
        cuts.append(opening if text[opening - 1].isspace() and not text[cut].isspace() else cut)
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        if sentence := text[start:end].rstrip():
            spans.append((start + len(sentence) - len(sentence.lstrip()), start + len(sentence)))
    return spans
