"""An ontology's roles, and which of them an argument has for a type of event."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ontokit.errors import OntologyError
from ontokit.ontology.annotations import labels
from ontokit.ontology.digest import digest_lines
from ontokit.ontology.event_types import spelling, suggestion
from ontokit.ontology.index import Index, reach
from ontokit.ontology.membership import Membership, intersection
from ontokit.ontology.vocabulary import BUILT_IN, OK, OWL, RDFS, RESERVED, local_name

_ROOT = OK.role.value


@dataclass(frozen=True)
class Role:
    """A property that leads from a mention to an argument."""

    iri: str
    name: str
    label: str
    # The name of the role of `core` that it is, or is under. A role of the user's own has none.
    general: str | None
    # The names of the classes that its own `rdfs:domain` lists.
    domains: tuple[str, ...] = ()
    # The IRIs of all the classes whose events can have it. None stands for any class.
    classes: frozenset[str] | None = field(default=None, repr=False)

    def fits(self, type_iri: str | None) -> bool:
        """Whether an event of this type, or of none, is in the role's domain."""
        return self.classes is None or type_iri in self.classes


_ANY_ROLE = Role(_ROOT, local_name(_ROOT), "role", None)


def role_iris(index: Index) -> set[str]:
    """The properties that are under `ok:role` or whose range is `ok:Argument`."""
    below = index.both_ways(OWL.equivalentProperty)
    for iri in index.subjects(RDFS.subPropertyOf):
        for parent in index.links(iri, RDFS.subPropertyOf):
            below[parent].add(iri)
    found = reach(index.subjects(RDFS.range, OK.Argument), below.__getitem__)
    return {iri for iri in found if not iri.startswith(RESERVED)}


def role_domains(index: Index) -> set[object]:
    """The classes and class expressions that say which types have each role."""
    return {domain for iri in role_iris(index) for domain in index.values(iri, RDFS.domain)}


class Roles:
    """Iterates over `core`'s roles, then the user's, then the built-in ones. Indexes by name."""

    def __init__(self, ontology: str, index: Index) -> None:
        self._ontology, self._index = ontology, index
        self._membership = Membership(index)
        iris = role_iris(index) - {_ROOT}
        same = index.both_ways(OWL.equivalentProperty)
        # Each role with all those that it entails.
        self._above = {
            iri: reach([iri], lambda x: index.links(x, RDFS.subPropertyOf) | same[x]) - {_ROOT}
            for iri in iris
        }
        self._roles = {iri: self._describe(iri) for iri in sorted(iris, key=_precedence)}
        self._by_name: dict[str, list[Role]] = defaultdict(list)
        for role in self._roles.values():
            self._by_name[spelling(role.name)].append(role)
        for role in self._roles.values():
            self._by_name.setdefault(spelling(role.label), [role])
        self._narrowest: dict[tuple[str, str | None], Role | None] = {}

    def __iter__(self) -> Iterator[Role]:
        return iter(self._roles.values())

    def __len__(self) -> int:
        return len(self._roles)

    def __getitem__(self, name: str) -> Role:
        if role := self.get(name):
            return role
        hint = suggestion(name, (role.name for role in self))
        raise OntologyError(f"{self._ontology} has no role {name!r}{hint}")

    def get(self, name: str) -> Role | None:
        """The role with this name, label or IRI, in any case, with `-`, `_` or a prefix."""
        return next(iter(self._called(name)), None)

    def narrowest(self, name: str, type_iri: str | None) -> Role | None:
        """The role that the graph states for a record's role `name`, on an event of a type.

        It never entails a type that the event does not have. None if there is no such name.
        """
        if (key := (name, type_iri)) not in self._narrowest:
            self._narrowest[key] = self._choose(name, type_iri)
        return self._narrowest[key]

    @cached_property
    def digest(self) -> str:
        """A hash of what decides the answers of `narrowest`."""
        return digest_lines(
            ascii((role, sorted(self._above[role.iri]), sorted(role.classes or ())))
            for role in self
        )

    def _called(self, name: str) -> list[Role]:
        if role := self._roles.get(name.strip("<>")):
            return [role]
        spellings = (spelling(name), spelling(name.partition(":")[2]))
        return next((self._by_name[each] for each in spellings if each in self._by_name), [])

    def _describe(self, iri: str) -> Role:
        index, above = self._index, self._above[iri]
        expressions = [value for each in above for value in index.values(each, RDFS.domain)]
        classes = intersection(list(map(self._membership.under, expressions)))
        named = index.links(iri, RDFS.domain) | index.operands(iri, RDFS.domain, OWL.unionOf)
        return Role(
            iri=iri,
            name=local_name(iri),
            label=labels(index, iri)[0],
            general=min((local_name(x) for x in above if x.startswith(OK.iri)), default=None),
            domains=tuple(sorted(map(local_name, named))),
            classes=None if classes is None else frozenset(classes),
        )

    def _choose(self, name: str, type_iri: str | None) -> Role | None:
        if not (called := self._called(name)):
            return None
        start = next((role for role in called if role.fits(type_iri)), None)
        if not (start := start or self._lowest(self._above[called[0].iri], type_iri)):
            return _ANY_ROLE
        candidates = [role for role in self if self._narrows(role, start) and role.fits(type_iri)]
        best = [a for a in candidates if not any(self._beats(b, a, type_iri) for b in candidates)]
        # The user's name for a role takes the place of a built-in one that is no more specific.
        if best := [role for role in best if not _is_built_in(role.iri)] or best:
            shared = set.intersection(*(self._above[role.iri] for role in best))
            return self._lowest(shared, type_iri)
        return start

    def _narrows(self, role: Role, start: Role) -> bool:
        """Whether `role` says when it takes the place of `start`, and entails no other role."""
        above, known = self._above[role.iri], self._above[start.iri]
        if not known < above or not self._index.values(role.iri, RDFS.domain):
            return False
        return all(start.iri in self._above[x] for x in above - known if x in self._above)

    def _beats(self, role: Role, other: Role, type_iri: str | None) -> bool:
        """Whether `role` is under `other`, or else has a domain that fits the type more closely."""
        if self._above[role.iri] > self._above[other.iri]:
            return True
        if role.iri in self._above[other.iri] or role.classes is None:
            return False
        if other.classes is None:
            return True
        lineage = self._membership.above(type_iri or "")
        mine, theirs = role.classes & lineage, other.classes & lineage
        if mine == theirs and _is_built_in(role.iri) == _is_built_in(other.iri):
            return role.classes < other.classes
        return mine < theirs

    def _lowest(self, iris: set[str], type_iri: str | None) -> Role | None:
        fitting = (role for role in self if role.iri in iris and role.fits(type_iri))
        return max(fitting, key=lambda role: len(self._above[role.iri]), default=None)


def _is_built_in(iri: str) -> bool:
    return iri.startswith(BUILT_IN)


def _precedence(iri: str) -> tuple[bool, bool, str, str]:
    return not iri.startswith(OK.iri), _is_built_in(iri), local_name(iri), iri
