"""Lends each class the heads of the known types whose events are its own."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ontokit.ontology import EventType, Ontology, type_key
from ontokit.ontology.event_types import MatchKind, distinct
from ontokit.ontology.mappings import FRAME
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.known_types.catalogue import Catalogue
from ontokit.population.known_types.namesakes import compare, is_narrower, likeness
from ontokit.population.known_types.uses import refused_example

# From the strongest claim on a head to the weakest.
_LENDING: tuple[MatchKind, ...] = ("exact", "close", "narrow")
# Some of these heads had so few labels that they miss plain uses of their own names.
_THINLY_LABELLED = "news:"


@dataclass
class Loan:
    """What the model's own types are to one class."""

    # What each column is to the class. A "narrow" one has some of the class's events.
    columns: dict[int, MatchKind] = field(default_factory=dict)
    by: Literal["IRI", "mapping", "name"] = "mapping"
    # The columns that its exact matches lead to. One that goes through a frame is still "close".
    exact: set[int] = field(default_factory=set)
    unserved: bool = False  # Whether some frame of the class leads to no head.
    seeds: tuple[str, ...] = ()  # Words that the class must find, whatever its heads say.
    warnings: list[str] = field(default_factory=list)

    @property
    def heads(self) -> list[int]:
        """The columns whose events the class takes, the nearest first."""
        return [column for kind in _LENDING for column in self._of(kind)]

    @property
    def broader(self) -> list[int]:
        """The columns that between them have the class's events, among others."""
        return self._of("broad")

    @property
    def unlike(self) -> list[int]:
        """The columns that have its name in another sense, or that it is disjoint with."""
        return self._of("other")

    @property
    def partial(self) -> bool:
        """Whether its heads find only some of the class's events."""
        return bool(self.heads) and (self.unserved or self.heads == self._of("narrow"))

    @property
    def approximate(self) -> bool:
        return self.by == "mapping" and bool(self._of("close")) and not self._of("exact")

    def _of(self, kind: MatchKind) -> list[int]:
        return [column for column, own in self.columns.items() if own == kind]


def loans(catalogue: Catalogue, *ontologies: Ontology) -> dict[str, Loan]:
    """The loan of each type, by its name."""
    types = distinct(each for ontology in ontologies for each in ontology.types)
    found = {each.name: _claims(each, catalogue) for each in types}
    claimants = defaultdict(list)
    for each in types:
        for column in found[each.name].heads:
            claimants[column].append(each)

    def ancestors(name: str) -> set[str]:
        return set().union(*(ontology.ancestors(name) for ontology in ontologies))

    for column, rivals in claimants.items():
        _settle(column, catalogue.types.get(column), rivals, found, ancestors)
    for each in types:
        if not ((loan := found[each.name]).heads or loan.broader):
            parents = [found[n] for n in each.parents if n in found and not found[n].partial]
            loan.columns |= {column: "broad" for parent in parents for column in parent.heads}
    return found


def _claims(type: EventType, catalogue: Catalogue) -> Loan:
    """What the class would get if it were the only one."""
    config = catalogue.config
    if (column := catalogue.column(type.iri)) is not None:
        return Loan(dict.fromkeys(config.heads_of(config.types[column]), "exact"), "IRI")
    if type.iri.startswith(BUILT_IN):
        # A model that lacks a built-in type may have its namesake from another built-in ontology.
        loan, namesake = Loan(), next(iter(config.namesakes(type)), None)
    else:
        loan, namesake = _mapped(type, catalogue), catalogue.named(type.name)
    if namesake is None or namesake in loan.columns or (loan.heads and not loan.partial):
        return loan
    known = catalogue.types.get(namesake)
    if known and not _keeps_name(type, known, namesake, catalogue, loan.warnings):
        loan.columns[namesake] = "other"
        return loan
    loan.columns = {namesake: "close", **loan.columns}
    loan.by, loan.unserved = "name", False
    if known and config.types[namesake].startswith(_THINLY_LABELLED):
        loan.seeds = (known.label.lower(), type.label.lower())
    return loan


def _keeps_name(
    type: EventType, known: EventType, column: int, catalogue: Catalogue, warnings: list[str]
) -> bool:
    """Whether nothing says that the class differs from its namesake. Any doubt gives a warning."""
    verdict = compare(type, known)
    namesake = f"the model's type of that name ({known.definition!r})"
    reason = f"it is described as {type.definition or type.label!r}"
    if verdict != "other" and (example := refused_example(type, column, catalogue)):
        verdict, reason = "other", f"the model finds no such event in {example!r}"
    if verdict == "other":
        warnings.append(
            f"{type.name} is not taken for {namesake}, as {reason}; "
            f"if they are the same, add skos:exactMatch <{known.iri}>"
        )
    elif verdict == "unsure":
        warnings.append(
            f"{type.name} is taken for {namesake}, though {reason}; "
            f"to settle it, add skos:exactMatch or owl:disjointWith <{known.iri}>"
        )
    return verdict != "other"


def _mapped(type: EventType, catalogue: Catalogue) -> Loan:
    loan = Loan()
    # Of two things that are said of one column, the later kind stands.
    order = ("narrow", "close", "broad", "other", "exact")
    for match in sorted(type.mappings, key=lambda each: order.index(each.kind)):
        columns = catalogue.follow(match)
        loan.columns |= columns
        if match.kind == "exact":
            loan.exact |= {each for each, kind in columns.items() if kind in ("exact", "close")}
        if match.kind in _LENDING and match.target.startswith(FRAME):
            loan.unserved |= "close" not in columns.values()
        elif match.target.startswith(BUILT_IN) and match.kind in _LENDING and not columns:
            loan.warnings.append(
                f"{type.name} is mapped to <{match.target}>, which the model lacks"
            )
    return loan


def _settle(
    column: int,
    known: EventType | None,
    rivals: Sequence[EventType],
    found: dict[str, Loan],
    ancestors: Callable[[str], set[str]],
) -> None:
    """Decide which of the classes that claim one head take its events.

    Classes that are the same as its type, or hold all of it, share them. But the head cannot tell
    apart those that are only close to it. So at most one of these takes them: the most general,
    then its namesake, then the nearest in meaning. To the others it is a broader type.
    """
    kinds = {each.name: found[each.name].columns[column] for each in rivals}
    same = {name for name, kind in kinds.items() if kind != "narrow"}
    exact = {name for name in kinds if column in found[name].exact}
    close = [each for each in rivals if kinds[each.name] == "close" and each.name not in exact]
    general = [each for each in close if not ancestors(each.name) & same]
    if exact:  # Only a namesake, or a class above the exact match, has as good a claim.
        above = set().union(*map(ancestors, exact))
        general = [each for each in general if found[each.name].by == "name" or each.name in above]

    def nearness(type: EventType) -> tuple[bool, float]:
        if known is None:
            return False, 0
        return type_key(type.name) == type_key(known.name), likeness(type, known)

    nearest = max(general, key=nearness, default=None)
    if nearest and known and _is_a_kind(nearest, known, found[nearest.name]):
        found[nearest.name].warnings.append(
            f"{nearest.name} is taken for only a kind of {known.name}, as it is described as "
            f"{nearest.definition!r}; if they are the same, add skos:exactMatch <{known.iri}>"
        )
        nearest = None
    for each in close:
        if each is not nearest:
            found[each.name].columns[column] = "broad"
    # The closure gives a class the events of those under it.
    takers = [name for name in kinds if column in found[name].heads]
    for name in kinds.keys() - same:
        if any(name in ancestors(other) for other in takers):
            del found[name].columns[column]


def _is_a_kind(type: EventType, known: EventType, loan: Loan) -> bool:
    """A class that is close to several types is wider than any of them."""
    return loan.by == "mapping" and len(loan.heads) == 1 and is_narrower(type, known)
