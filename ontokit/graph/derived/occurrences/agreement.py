"""What the mentions of one occurrence agree on. Each independent source has one vote."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from ontokit.corpus import Place
from ontokit.corpus.periods import bounds
from ontokit.graph.derived.occurrences.names import Seniority
from ontokit.graph.derived.occurrences.records import Occurrence, Participant, Toll
from ontokit.graph.derived.occurrences.reports import Report
from ontokit.graph.derived.occurrences.tolls import Told, TollKinds, tolls
from ontokit.graph.rdf.iris import LOCAL
from ontokit.graph.rdf.referents import place_iri

T = TypeVar("T", bound=Hashable)


class Witness(NamedTuple):
    """A report, with what matters of its document."""

    report: Report
    document: Seniority
    original: str  # The document that it is a copy of, or else itself.


def agreed(iri: str, witnesses: Sequence[Witness], kinds: TollKinds) -> Occurrence:
    """The occurrence of some witnesses, which are in the order of their mentions' IRIs."""
    types = _types(witnesses)
    realis = min(_leading(_voters(witnesses, lambda report: [report.realis])), default=None)
    figures = [
        Told(figure, each.document.date, each.document.document, each.original)
        for each in witnesses
        for figure in each.report.figures
    ]
    counted = tolls(figures, kinds[types[0]] if types else None) if figures else ()
    time, basis = _time(witnesses)
    ranked = _best_first(witnesses, types, realis, counted)
    return Occurrence(
        iri=iri,
        types=types,
        realis=realis,
        time=time,
        time_basis=basis,
        place=_place(witnesses),
        agents=_participants(ranked, lambda report: report.agents),
        patients=_participants(ranked, lambda report: report.patients),
        tolls=counted,
        reported=min((x.document.date for x in witnesses if x.document.date), default=None),
        sources=len({each.original for each in witnesses}),
        mentions=tuple(each.report.mention for each in witnesses),
        best_mention=ranked[0].report.mention,
        sentence=ranked[0].report.sentence,
    )


def _voters(
    witnesses: Iterable[Witness], values: Callable[[Report], Iterable[T | None]]
) -> dict[T, set[str]]:
    """Each value that is given, with the independent sources that give it."""
    voters: dict[T, set[str]] = {}
    for report, _, original in witnesses:
        for value in values(report):
            if value is not None:
                voters.setdefault(value, set()).add(original)
    return voters


def _leading(voters: dict[T, set[str]]) -> list[T]:
    """The values with the most votes."""
    if len(voters) < 2:
        return list(voters)
    most = max(map(len, voters.values()))
    return [value for value, sources in voters.items() if len(sources) == most]


def _narrowest_leading(voters: dict[T, set[str]], holds: Callable[[T, T], bool]) -> list[T]:
    """As `_leading`, where a vote for March or for Nigeria is one for each day or town in it."""
    if len(voters) < 2:
        return list(voters)
    pooled = {
        inner: set().union(*(sources for outer, sources in voters.items() if holds(outer, inner)))
        for inner in voters
    }
    found = _leading(pooled)
    return [x for x in found if not any(holds(x, y) and not holds(y, x) for y in found)]


def _types(witnesses: Sequence[Witness]) -> tuple[str, ...]:
    """The type with the most votes, and any other that most of the mentions have as well."""
    if len(witnesses) == 1:
        return witnesses[0].report.types
    typed = [each.report for each in witnesses if each.report.types]
    weights: dict[str, float] = defaultdict(float)
    for report in typed:
        weights[report.types[0]] += report.confidence
    leading = _leading(_voters(witnesses, lambda report: report.types))
    if not leading:
        return ()
    first = max(sorted(leading), key=weights.__getitem__)
    counts = Counter(each for report in typed for each in report.types if each != first)
    return first, *sorted(each for each, count in counts.items() if 2 * count > len(typed))


def _time(witnesses: Sequence[Witness]) -> tuple[str | None, str | None]:
    """The time and its basis. A tie gives a range."""
    dated = [x for x in witnesses if x.report.time and bounds(x.report.time)]
    if not dated:
        return None, None
    stated = _narrowest_leading(_voters(dated, lambda report: [report.stated_time]), _spans)
    # "In March" is narrowed to the day of the story, but "on Monday" is not outvoted by it.
    told = {
        time: sources
        for time, sources in _voters(dated, lambda x: [None if x.stated_time else x.time]).items()
        if not stated or (time not in stated and any(_spans(each, time) for each in stated))
    }
    found = _narrowest_leading(told, _spans) if len(stated) < 2 and told else stated
    first = min(found, key=lambda time: (_days(time)[0], time)).partition("/")[0]
    last = max(found, key=lambda time: (_days(time)[1], time)).rpartition("/")[2]
    return first if first == last else f"{first}/{last}", "stated" if found is stated else "story"


def _days(time: str) -> tuple[str, str]:
    days = bounds(time)
    assert days
    return days


def _spans(outer: str, inner: str) -> bool:
    (first, last), (start, end) = _days(outer), _days(inner)
    return first <= start and end <= last


def _place(witnesses: Sequence[Witness]) -> Place | None:
    """A tie gives the smallest place that holds all of the tied ones, if there is one."""
    voters = _voters(witnesses, lambda report: [report.place])
    if len(voters) < 2:
        return next(iter(voters), None)
    chains = {place: [place_iri(each) for each in (place, *place.within)] for place in voters}
    first, *others = _narrowest_leading(voters, lambda a, b: chains[a][0] in chains[b])
    for depth, iri in enumerate(chains[first]):
        if all(iri in chains[other] for other in others):
            if depth == 0:
                return first
            return replace(first.within[depth - 1], within=first.within[depth:])
    return None


def _best_first(
    witnesses: Sequence[Witness], types: Sequence[str], realis: str | None, counted: Sequence[Toll]
) -> Sequence[Witness]:
    """A good sentence agrees with the occurrence, has its latest toll, and says the most."""
    if len(witnesses) == 1:
        return witnesses
    latest = {(toll.of, toll.latest) for toll in counted[:1]}

    def merit(witness: Witness) -> tuple[bool, bool, bool, int, float]:
        report = witness.report
        facts = report.agents, report.patients, report.place, report.stated_time
        return (
            report.realis == realis,
            not types or types[0] in report.types,
            latest <= {(each.kind, each.number) for each in report.figures},
            sum(map(bool, facts)),
            report.confidence,
        )

    return sorted(witnesses, key=merit, reverse=True)


def _participants(
    ranked: Sequence[Witness], filling: Callable[[Report], tuple[Participant, ...]]
) -> tuple[Participant, ...]:
    """The names with more than half of the leader's votes, or else the best mention's words."""
    said = [found for each in ranked if (found := filling(each.report))]
    if len(said) < 2:
        return said[0] if said else ()
    # A bare surname is an entity of its own in each document, so it cannot be voted on.
    voters = _voters(ranked, lambda report: [each.entity for each in filling(report)])
    voters = {iri: sources for iri, sources in voters.items() if not iri.startswith(LOCAL)}
    if not voters:
        return next((found for found in said if any(each.entity for each in found)), said[0])
    most = max(map(len, voters.values()))
    best = {each.entity: each for found in reversed(said) for each in found}
    return tuple(best[iri] for iri, sources in voters.items() if 2 * len(sources) > most)
