"""Whom the reports in a cluster keep naming. It tells two like stories apart where no pair can.

One report of an arrest may name anyone. If most reports of one arrest name Jackson and most of
another name Williams, they are two arrests, however alike their words.
"""

from collections import Counter
from collections.abc import Iterator

# A share counts this many more reports than there are, so that fewer than three prove nothing.
_DOUBT = 2
_LEAD = 0.5  # how far a name's share of one cluster's reports must exceed that of the other's


class Cast:
    """The names of a cluster, which grows. A report is a passage with all its copies."""

    __slots__ = ("_counts", "_names", "_words")

    def __init__(self, report: int, names: frozenset[str], words: frozenset[str]) -> None:
        """`names` are the stems of those in a mention's sentence, and `words` all its passage's."""
        self._names, self._words = {report: names}, {report: words}
        self._counts = Counter(names)

    def absorb(self, other: "Cast") -> None:
        for report, names in other._names.items():
            known = self._names.get(report, frozenset())
            self._counts.update(names - known)
            self._names[report] = known | names
            self._words.setdefault(report, other._words[report])

    def differs(self, other: "Cast") -> bool:
        """Each has names of its own, and one of these is seldom anywhere in the other's texts.

        It need not be so both ways, since the later story often recalls the earlier one.
        """
        if min(len(self._names), len(other._names)) <= _DOUBT:
            return False
        ours, theirs = dict(self._own_names(other)), dict(other._own_names(self))
        return bool(ours and theirs) and (other._lacks_one(ours) or self._lacks_one(theirs))

    def _own_names(self, other: "Cast") -> Iterator[tuple[str, float]]:
        """Those that our sentences have far more often than the other's, with our share."""
        for name, count in self._counts.items():
            share = count / (len(self._names) + _DOUBT)
            if share - other._counts[name] / len(other._names) > _LEAD:
                yield name, share

    def _lacks_one(self, shares: dict[str, float]) -> bool:
        texts = self._words.values()
        return any(
            share - sum(name in words for words in texts) / len(texts) > _LEAD
            for name, share in shares.items()
        )
