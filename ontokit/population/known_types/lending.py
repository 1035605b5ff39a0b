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
from ontokit.population.known_types.namesakes import differs, likeness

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
        if len(rivals) > 1:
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
    if known and differs(type, known):
        said = repr(type.definition or type.label)
        loan.warnings.append(
            f"{type.name} is not taken for the model's type of that name ({known.definition!r}), "
            f"as it is described as {said}; if they are the same, add skos:exactMatch <{known.iri}>"
        )
    else:
        loan.columns = {namesake: "close", **loan.columns}
        loan.by, loan.unserved = "name", False
        if known and config.types[namesake].startswith(_THINLY_LABELLED):
            loan.seeds = (known.label.lower(), type.label.lower())
    return loan


def _mapped(type: EventType, catalogue: Catalogue) -> Loan:
    loan = Loan()
    # Of two things that are said of one column, the later kind stands.
    order = ("narrow", "close", "broad", "other", "exact")
    for match in sorted(type.mappings, key=lambda each: order.index(each.kind)):
        columns = catalogue.follow(match)
        loan.columns |= columns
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
    """Decide which of several classes take one head's events.

    Classes that are the same as its type, or hold all of it, share them. But the head cannot tell
    apart those that are only close to it. So one of these takes them: the most general, then its
    namesake, then the nearest in meaning. To the others it is a broader type.
    """
    kinds = {each.name: found[each.name].columns[column] for each in rivals}
    same = {name for name, kind in kinds.items() if kind != "narrow"}
    close = [each for each in rivals if kinds[each.name] == "close"]
    general = [each for each in close if not ancestors(each.name) & same]

    def nearness(type: EventType) -> tuple[bool, float]:
        if known is None:
            return False, 0
        return type_key(type.name) == type_key(known.name), likeness(type, known)

    nearest = max(general, key=nearness, default=None)
    for each in close:
        if each is not nearest:
            found[each.name].columns[column] = "broad"
    # The closure gives a class the events of those under it.
    takers = [name for name in kinds if column in found[name].heads]
    for name in kinds.keys() - same:
        if any(name in ancestors(other) for other in takers):
            del found[name].columns[column]
