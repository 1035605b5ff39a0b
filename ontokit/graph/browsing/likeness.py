"""Suggests the occurrences that a person may want to merge with one."""

from collections.abc import Iterable
from datetime import date
from heapq import nsmallest

from ontokit.corpus.periods import bounds
from ontokit.graph.derived.occurrences.records import Occurrence

_UNKNOWN_GAP = 30  # Days that an undated occurrence counts as being apart from any other.


def likeliest(
    own: Occurrence, everything: Iterable[Occurrence], words: str, count: int
) -> list[Occurrence]:
    """The others of its type, or with `words`, those of any type whose best sentence has them."""
    if wanted := words.casefold().split():
        others = (x for x in everything if all(w in (x.sentence or "").casefold() for w in wanted))
    else:
        others = (x for x in everything if x.types[:1] == own.types[:1])
    names, day = _names(own), _day(own)

    def distance(other: Occurrence) -> tuple[bool, bool, int, int]:
        gap = abs(day - theirs) if day and (theirs := _day(other)) else _UNKNOWN_GAP
        return (
            other.types[:1] != own.types[:1],
            gap > _UNKNOWN_GAP,
            -len(names & _names(other)),
            gap,
        )

    return nsmallest(count, (each for each in others if each.iri != own.iri), key=distance)


def _names(found: Occurrence) -> set[str]:
    """Those of its participants, its place and the places around that."""
    places = (found.place, *found.place.within) if found.place else ()
    return {each.name for each in (*found.agents, *found.patients)} | {x.name for x in places}


def _day(found: Occurrence) -> int | None:
    days = bounds(found.time or found.reported or "")
    return date.fromisoformat(days[0]).toordinal() if days else None
