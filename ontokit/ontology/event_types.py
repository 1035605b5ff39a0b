"""Event types, and the names that they answer to."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ontokit.errors import OntologyError

# As in SKOS, "broad" says that the target is the broader one. "other" says that it is not the same.
MatchKind = Literal["exact", "close", "narrow", "broad", "other"]


class Match(NamedTuple):
    """How a class is mapped to a `target`: an IRI, or a FrameNet frame as in `frame:Attack`."""

    kind: MatchKind
    target: str


@dataclass(frozen=True)
class EventType:
    """A class of events. `parents` holds the names of the event classes directly above it."""

    iri: str
    name: str
    label: str
    definition: str = ""
    seeds: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    tac_name: str | None = None  # What TAC KBP calls a built-in type, if it has that type.
    mappings: tuple[Match, ...] = ()


def type_key(name: str) -> str:
    """What spellings of a type's name share: `Life.Be-Born` and `be_born` both give `beborn`."""
    return spelling(without_supertype(name))


def without_supertype(name: str) -> str:
    """`Sub` of `Super.Sub`. Names such as `Life.Die.Other` and `A01.2` are left whole."""
    return re.sub(r"^[^.]*\.(?=[^\W\d][^.]*$)", "", name)


def spelling(name: str) -> str:
    """A name without regard to case, or to `-`, `_` and space."""
    return re.sub(r"[-_\s]+", "", name).casefold()


def suggestion(name: str, names: Iterable[str]) -> str:
    """The end of an error message, naming the closest of `names` if any is close."""
    from difflib import get_close_matches

    keyed = {type_key(known): known for known in names}
    close = get_close_matches(type_key(name), keyed, n=1)
    return f"; did you mean {keyed[close[0]]}?" if close else ""


def by_key(names: Iterable[str]) -> dict[str, str]:
    """Each of an ontology's type names under its `type_key`, which no two may share."""
    found: dict[str, str] = {}
    for name in names:
        if (other := found.setdefault(type_key(name), name)) != name:
            raise OntologyError(
                f"the types {other} and {name} would be taken for one, as case, `-`, `_` and a "
                "supertype before a dot do not count in a name: rename one"
            )
    return found


def distinct(types: Iterable[EventType]) -> list[EventType]:
    """The first of `types` with each `type_key`."""
    found: dict[str, EventType] = {}
    for each in types:
        found.setdefault(type_key(each.name), each)
    return list(found.values())


class TypeNames:
    """Finds a type by its IRI, its name as written, another spelling of it, or its label."""

    def __init__(self, ontology: str, types: Sequence[EventType], supertypes: Sequence[EventType]):
        self._ontology = ontology
        self._groups = (types, supertypes)
        self._found = {found.name: found for found in (*supertypes, *types)}

    def __getitem__(self, name: str) -> EventType:
        if name not in self._found:
            self._found[name] = self._search(name)
        return self._found[name]

    def _search(self, name: str) -> EventType:
        spelt, key = spelling(name), spelling(name.rpartition(".")[2])
        tests: tuple[Callable[[EventType], bool], ...] = (
            lambda found: found.iri == name or spelling(found.name) == spelt,
            lambda found: type_key(found.name) in (key, type_key(name)),
            lambda found: spelt in (spelling(found.label), spelling(found.tac_name or found.name)),
            # TAC KBP writes `Conflict_Attack`, and `Contact_Meet` for what is under Contact-Event.
            lambda found: any(
                spelt == spelling(f"{top}_{found.name}")
                for parent in found.parents
                for top in (parent, parent.partition("-")[0])
            ),
        )
        for test in tests:
            for group in self._groups:
                if len(matches := list(filter(test, group))) == 1:
                    return matches[0]
                if matches:
                    names = " or ".join(found.name for found in matches)
                    raise OntologyError(f"in {self._ontology}, {name!r} could be {names}")
        known = (found.name for group in self._groups for found in group)
        raise OntologyError(f"{self._ontology} has no event type {name!r}{suggestion(name, known)}")
