"""Finds a sentence again after its text has been edited, even if the text has it several times."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ontokit.graph.store.journal_files import digest

_NEIGHBOURS, _REACH = 4, 200  # The words on each side of a sentence, and how far off they may be.
_INSIDE_WORD = re.compile(r"(?<=\w)[-'’]?\w")
_AFTER_WORD = re.compile(r"\w(?:[-'’]|[ \t]*)\Z")
# A headline has no full stop, so it may be only the opening words of some other sentence.
_RUNS_ON = re.compile(r"(?<=\w)(?:[-'’]|[ \t]*)\w")


@dataclass(frozen=True)
class Anchor:
    """Where a sentence stood. It has only hashes, so that it keeps no other text from erasure."""

    edition: str  # Of the whole text.
    start: int
    neighbours: tuple[str, str]  # Of the words before it, and of those after it.
    copy: int  # Which of the text's `copies` of the sentence it is.
    copies: int

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Anchor":
        neighbours = _neighbours(text, start, end)
        copies = list(_copies(text, text[start:end], neighbours))
        return cls(edition(text), start, neighbours, copies.index(start), len(copies))

    def find(self, sentence: str, text: str) -> int | None:
        """Where the sentence starts in `text`. Copies are told by neighbours, then by order."""
        if edition(text) == self.edition:
            return self.start
        copies = _copies(text, sentence, self.neighbours)
        most = max(copies.values(), default=0)
        if not most and len(copies) < self.copies:
            return None  # The copy that has gone may be this one.
        ranked = (
            (abs(copy - self.copy), start)
            for copy, (start, agreeing) in enumerate(copies.items())
            if agreeing == most
        )
        return min(ranked)[1]


def find_unanchored(sentence: str, start: int, text: str) -> int | None:
    """As `Anchor.find`, for a graph of format 1, which knows only where the sentence started."""
    edges = start, start + len(sentence)
    if text.startswith(sentence, start) and not any(_INSIDE_WORD.match(text, x) for x in edges):
        return start
    copies = list(_copies(text, sentence, ("", "")))
    return copies[0] if len(copies) == 1 else None


@lru_cache(maxsize=4)
def edition(text: str) -> str:
    """A hash that tells one version of a text from another."""
    return _hashed(text)


def _copies(text: str, sentence: str, neighbours: tuple[str, str]) -> dict[int, int]:
    """Where each copy starts, and on how many sides it has those neighbours.

    Words that have become a part of a longer sentence are no copy.
    """
    found, start = {}, -1
    while (start := text.find(sentence, start + 1)) >= 0:
        end = start + len(sentence)
        before, after = map(str.__eq__, _neighbours(text, start, end), neighbours)
        opens = before or not _AFTER_WORD.search(text, max(0, start - _REACH), start)
        if opens and (after or not _RUNS_ON.match(text, end)):
            found[start] = before + after
    return found


def _neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    before = text[max(0, start - _REACH) : start].split()[-_NEIGHBOURS:]
    after = text[end : end + _REACH].split()[:_NEIGHBOURS]
    return _hashed(" ".join(before)), _hashed(" ".join(after))


def _hashed(text: str) -> str:
    return digest(text.encode(errors="surrogatepass"))[:12]
