"""Gives occurrences IRIs that depend on their content, and yet outlast new reports.

Each mention offers a name, and an occurrence takes that of its senior mention: the one whose
document came first. Documents that were there when occurrences were first inferred count as having
come together, so their dates decide. The journal already records the rest of the order, and so no
list of names has to be kept, and a read-only graph names its occurrences as a writable one does.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ontokit.corpus import Span
from ontokit.graph.rdf.iris import OCCURRENCE
from ontokit.graph.store.journal_files import digest, encode

_LENGTH = 20  # 80 bits, which a billion mentions are unlikely to repeat.


class Seniority(NamedTuple):
    """A document's place in the order that decides names. The least is the most senior."""

    arrived: int
    is_undated: bool
    date: str
    document: str


def offered_names(document: str, text: str, spans: Iterable[Span]) -> dict[Span, str]:
    """The name that each span offers. It has no offsets, so most edits of a text leave it alone."""
    uses = word_uses(text, spans).items()
    return {span: OCCURRENCE + digest(encode([document, *use]))[:_LENGTH] for span, use in uses}


def word_uses(text: str, spans: Iterable[Span]) -> dict[Span, tuple[str, int]]:
    """The words of each span, and how often the text has used them up to there."""
    uses: dict[Span, tuple[str, int]] = {}
    last: dict[str, tuple[int, int]] = {}
    for start, end in sorted(spans):
        at, used = last.get(words := text[start:end], (0, 0))
        # Two spans that overlap, as in "aaa", must still differ.
        used += max(text.count(words, at, end), 1)
        last[words], uses[start, end] = (end, used), (words, used)
    return uses
