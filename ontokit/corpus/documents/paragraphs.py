"""Makes a document's text of its paragraphs."""

import re
from collections.abc import Iterable

from ontokit.corpus.streams import whole

_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")


def as_text(paragraphs: Iterable[str]) -> str:
    """With single spaces, and a blank line between each two. It stops at the limit on a text."""
    tidy = (_SPACES.sub(" ", each).strip() for each in paragraphs)
    return whole(f"{each}\n\n" for each in tidy if each).rstrip()
