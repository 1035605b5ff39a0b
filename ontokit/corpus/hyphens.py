"""Tells a hyphen that only breaks a word ("at-/tacked") from its own hyphen ("well-/known")."""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ontokit.corpus.edits import Edit

WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
WORDS = Path(__file__).with_name("words.txt.gz")

# Copying from a PDF often leaves a space where the line ended.
_BREAK = re.compile(r"-(?<=[^\W_]-)(\s{1,80})([^\W_]+)")
_LAST_PART = re.compile(r"[^\W_]*\Z")
_LONGEST_WORD = 40
# These follow a hyphen that waits for its word: "pre- and post-war".
_CONJUNCTIONS = frozenset({"and", "or", "to", "nor"})


def hyphen_edits(text: str) -> Iterator[Edit]:
    """The edits that put each broken word together, with its hyphen if it has one of its own."""
    written: set[str] = set()
    for found in _BREAK.finditer(text):
        hyphen, (gap, second) = found.start(), found.groups()
        first = _LAST_PART.findall(text, max(hyphen - _LONGEST_WORD, 0), hyphen)[0]
        if gap.count("\n") == 1:
            written = written or _spellings(text)
            if _is_one_word(first, second, written):
                yield Edit(hyphen, found.end(1), "")
            elif second not in _CONJUNCTIONS:
                yield Edit(hyphen + 1, found.end(1), "")
        elif second.islower() and _is_in_halves(first.lower(), second):
            yield Edit(hyphen, found.end(1), "")


def _is_one_word(first: str, second: str, written: set[str]) -> bool:
    """The text's own spelling elsewhere decides, or else the list of English words."""
    whole = first + second
    if not whole.isalpha() or (second[0].isupper() and not whole.isupper()):
        return whole in written
    is_acronym = first.isupper() and not whole.isupper()
    first, second, whole = first.lower(), second.lower(), whole.lower()
    if (whole in written) != (f"{first}-{second}" in written):
        return whole in written
    words = _words()
    return whole in words or not (second in words and (is_acronym or first in words))


def _is_in_halves(first: str, second: str) -> bool:
    """Away from a line's end, a hyphen may be a dash. So the parts must be no two words."""
    if second in _CONJUNCTIONS:
        return False
    words = _words()
    return first + second in words and not (first in words and second in words)


def _spellings(text: str) -> set[str]:
    """The text's words, as written and in lower case, and the pairs that a hyphen joins."""
    found = set(WORD.findall(text))
    return found | {word.lower() for word in found}


@cache
def _words() -> frozenset[str]:
    """In lower case. `recipe/spellings.py` makes the list."""
    return frozenset(gzip.decompress(WORDS.read_bytes()).decode().split())
