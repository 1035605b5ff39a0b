"""What the links taken so far say about one transitive relation."""

from collections import defaultdict

# No link is made that would put a mention in order with more others than this, on either side,
# so that the closure of a long document grows with its length and not with the square of it.
MAX_ORDERED = 100


class PartialOrder:
    """Which mentions precede which. Tied mentions precede each other, and no others may."""

    def __init__(self) -> None:
        self._later: dict[int, set[int]] = defaultdict(set)
        self._earlier: dict[int, set[int]] = defaultdict(set)
        self._steps: dict[int, set[int]] = defaultdict(set)

    def holds(self, first: int, second: int) -> bool:
        return second in self._later[first]

    def allows(self, first: int, second: int, tie: bool) -> bool:
        forwards, backwards = self.holds(first, second), self.holds(second, first)
        if forwards or backwards:
            return forwards and backwards == tie
        return self._has_room(first, second) and (not tie or self._has_room(second, first))

    def add(self, first: int, second: int, tie: bool) -> None:
        self._join(first, second)
        if tie:
            self._join(second, first)
        else:
            self._steps[first].add(second)

    def is_shortcut(self, first: int, second: int) -> bool:
        """Whether a longer path of links, with no tie on it, also joins the two."""
        waiting = self._steps[first] - {second}
        passed = set(waiting)
        while waiting:
            if self.holds(middle := waiting.pop(), second):
                if second in self._steps[middle]:
                    return True
                waiting |= self._steps[middle] - passed
                passed |= self._steps[middle]
        return False

    def _join(self, first: int, second: int) -> None:
        if not self.holds(first, second):
            sources, targets = self._earlier[first] | {first}, self._later[second] | {second}
            for source in sources:
                self._later[source] |= targets
            for target in targets:
                self._earlier[target] |= sources

    def _has_room(self, first: int, second: int) -> bool:
        if len(self._later) <= MAX_ORDERED:  # It has a key for every mention met so far.
            return True
        sources, targets = self._earlier[first] | {first}, self._later[second] | {second}
        return all(len(self._later[each] | targets) <= MAX_ORDERED for each in sources) and all(
            len(self._earlier[each] | sources) <= MAX_ORDERED for each in targets
        )
