"""Checks that offsets hold the words that a record says they do, and suggests a fix if not."""

import re

from ontokit.corpus.records import Span


def checked_words(text: str, span: Span, words: str, field: str) -> str:
    """The text of `span`. `words` are what the record's `field` has for it, if anything."""
    start, end = span
    offsets, found = f"{start}-{end}", text[start:end]
    if not 0 <= start < end <= len(text):
        fix = f"; the {field} is {words!r}{_fix(span, words, text)}" if words else ""
        raise ValueError(f"{offsets} is no span of {len(text)} characters of text{fix}")
    if words not in ("", found):
        raise ValueError(f"{offsets} is {found[:60]!r}, not {words!r}{_fix(span, words, text)}")
    # With no words to compare, a span from inside one word past its end shows shifted offsets.
    cut = start and text[start - 1 : start + 1].isalpha() and " " in found
    if not words and (cut or found.isspace()):
        fix = f"offsets count characters from 0; add the {field} to have them checked"
        raise ValueError(f"{offsets} is {found[:60]!r}, not whole words: {fix}")
    return found


def _fix(span: Span, words: str, text: str) -> str:
    """Where the words probably are, and the way of counting that would explain the mistake."""
    for flags in re.NOFLAG, re.IGNORECASE:
        matches = re.finditer(re.escape(words.strip() or " "), text, flags)
        if near := min(matches, key=lambda m: abs(m.start() - span[0]), default=None):
            break
    else:
        return ", which is not in the text"
    start, end = near.span()
    before = text[:start]
    habits = {
        "UTF-16 units, not characters": len(before.encode("utf-16-le")) // 2,
        "bytes, not characters": len(before.encode()),
        "from 1, not from 0": start + 1,
        "words, not characters": len(before.split()),
        "CRLF as one character": start - before.count("\r\n"),
    }
    why = next((f": its offsets count {how}" for how, at in habits.items() if at == span[0]), "")
    if start == span[0]:
        why = ": the end is exclusive" if span[1] == end - 1 else ""
    spelt = f" as {near[0]!r}" if near[0] != words else ""
    return f", which is at {start}-{end}{spelt}{why}"
