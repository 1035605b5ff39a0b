"""Tells a reprint or an updated copy from another report that was written to the same pattern."""

from collections.abc import Sequence
from functools import cache

from scipy.cluster.hierarchy import DisjointSet

from ontokit.coreference.circumstances import NEWS_CYCLE, Days, Site, gap, sites_differ
from ontokit.coreference.stories import Neighbours, Part
from ontokit.coreference.summaries import Content

_ALIKE = 0.4  # No copy's keywords are less like its original's.
# The shares of the shorter and of the longer text's runs of three terms that the other has too.
_OF_SHORTER, _OF_LONGER = 0.6, 0.2
_ARTICLE = 100  # Nobody writes this many terms again by chance, however much later.


def copied_passages(
    parts: Sequence[Part],
    contents: Sequence[Content],
    stems: Sequence[list[str]],
    neighbours: Neighbours,
) -> dict[int, int]:
    """The earliest version of each passage that is a copy."""

    @cache
    def shingles(number: int) -> frozenset[int]:
        own = stems[number] + [""] * (3 - len(stems[number]))  # so that any text has one
        return frozenset(map(hash, zip(own, own[1:], own[2:], strict=False)))

    @cache
    def facts(number: int) -> _Facts:
        return _Facts(contents[number], stems[number], parts[number].summary.days)

    versions = DisjointSet()
    close = neighbours.where((neighbours.likeness >= _ALIKE).nonzero()[0])
    pairs = zip(
        (-close.likeness).tolist(), close.first.tolist(), close.second.tolist(), strict=True
    )
    for _, first, second in sorted(pairs):
        versions.add(first)
        versions.add(second)
        if versions.connected(first, second):
            continue
        shorter, longer = sorted((shingles(first), shingles(second)), key=len)
        shared = len(shorter & longer)
        if shared < _OF_SHORTER * len(shorter) or shared < _OF_LONGER * len(longer):
            continue
        ours, theirs = facts(versions[first]), facts(versions[second])
        if not ours.differ(theirs, shared >= _ARTICLE):
            versions.merge(first, second)
            ours.absorb(theirs)
            theirs.absorb(ours)
    groups = map(sorted, versions.subsets())
    return {copy: original for original, *copies in groups for copy in copies}


class _Facts:
    """What the versions of a text say of who, where and when."""

    def __init__(self, content: Content, stems: list[str], written: Days | None) -> None:
        self.written, self.words = written, set(stems)
        self.names: set[str] = set()
        self.numbers = {each for each in stems if each[0].isdigit()}
        self.wordings = {each.wording for each in content.profiles}
        self.sites: set[Site] = set()
        self.days: set[Days] = set()
        for profile in content.profiles:
            self.names.update(stems[at] for at in range(*profile.sentence) if content.names[at])
            own = profile.circumstances
            if own.site:
                self.sites.add(own.site)
            if own.days and own.days_stated:
                self.days.add(own.days)

    def differ(self, other: "_Facts", long: bool) -> bool:
        """Whether they are two reports: an update adds facts, and another report replaces them."""
        lapse = gap(self.written, other.written) if self.written and other.written else 0
        if lapse > NEWS_CYCLE and not long:
            return True
        if self._has_own_site(other) and other._has_own_site(self):
            return True
        if not long and self.names - other.words and other.names - self.words:
            return True
        if not long and lapse and self._is_another_tally(other):
            return True
        # A late reprint's "Tuesday" is read as another day, so dates count only in new words.
        reworded = not (long and (self.words <= other.words or other.words <= self.words))
        return reworded and self._has_own_day(other) and other._has_own_day(self)

    def absorb(self, other: "_Facts") -> None:
        self.written = min(filter(None, (self.written, other.written)), default=None)
        self.names |= other.names
        self.wordings |= other.wordings
        self.sites |= other.sites
        self.days |= other.days

    def _is_another_tally(self, other: "_Facts") -> bool:
        """A daily tally has new figures in old words. An update leaves some sentence alone."""
        replaced = self.numbers - other.numbers and other.numbers - self.numbers
        return bool(replaced) and self.wordings.isdisjoint(other.wordings)

    def _has_own_site(self, other: "_Facts") -> bool:
        """Whether it names a place that is none of the other's, of those that are as exact."""
        return any(
            all(sites_differ(ours, each) for each in other.sites if len(each.ids) >= len(ours.ids))
            for ours in self.sites
        )

    def _has_own_day(self, other: "_Facts") -> bool:
        return any(all(gap(ours, each) > NEWS_CYCLE for each in other.days) for ours in self.days)
