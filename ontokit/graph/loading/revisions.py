"""Tells a new version of a document from another document that happens to have its id."""

import re
from collections import Counter

from ontokit.corpus import Document
from ontokit.corpus.names import path_in_id

_WORD = re.compile(r"\w+")

# The share of words that a revision keeps: in the same file, and where more than the text differs.
_KEPT, _KEPT_ELSEWHERE = 0.7, 0.85
_CORRECTED = 2  # Reports made from one template differ in more words than this.
_SHORTEST = 0.3  # A text that is cut to less than this share of itself is not plainly a revision.
_LONG = 50  # Unrelated texts with more words than this have many pairs of words in common.


def is_revision(old: Document, new: Document, *, same_file: bool) -> bool:
    """Whether `new` is plainly `old`, edited. In doubt it is not, since a refusal loses nothing."""
    other_date = bool(old.date and new.date and old.date != new.date)
    # Row numbers start again in every file, and in every month's version of one file.
    is_row = new.id.rpartition("/")[2].isdigit() and path_in_id(new.id, new.source or "") != new.id
    if is_row and not same_file:
        return old.text == new.text and not other_date
    before, after = (_WORD.findall(each.text.casefold()) for each in (old, new))
    if not before or before == after:
        return True
    kept = _words_kept(before, after)
    if same_file and not other_date and (not is_row or (old.date and new.date)):
        return kept >= max(_KEPT * min(len(before), len(after)), _SHORTEST * len(before))
    # Boilerplate can be most of a text, so words may be added or cut, but hardly any exchanged.
    exchanged = min(len(before), len(after)) - (Counter(before) & Counter(after)).total()
    return kept >= _KEPT_ELSEWHERE * len(before) and exchanged <= (0 if other_date else _CORRECTED)


def _words_kept(before: list[str], after: list[str]) -> int:
    """How many words of `before` lie in a short phrase that `after` has too."""
    size = 3 if len(before) > _LONG else min(2, len(before))

    def phrases(words: list[str]) -> "zip[tuple[str, ...]]":
        return zip(*(words[start:] for start in range(size)), strict=False)

    known = set(phrases(after))
    starts = (start for start, phrase in enumerate(phrases(before)) if phrase in known)
    return len({start + step for start in starts for step in range(size)})
