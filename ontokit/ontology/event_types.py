"""Event types, and the names that they answer to."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ontokit.errors import OntologyError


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


def type_key(name: str) -> str:
    """What spellings of a type's name share: `Life.Be-Born` and `be_born` both give `be_born`."""
    return spelling(name.rpartition(".")[2])


def spelling(name: str) -> str:
    """A name without regard to case, or to `-`, `_` and space."""
    return re.sub(r"[-_\s]+", "_", name.strip()).casefold()


def suggestion(name: str, names: Iterable[str]) -> str:
    """The end of an error message, naming the closest of `names` if any is close."""
    from difflib import get_close_matches

    by_key = {type_key(known): known for known in names}
    close = get_close_matches(type_key(name), by_key, n=1)
    return f"; did you mean {by_key[close[0]]}?" if close else ""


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
        spelt, key = spelling(name), type_key(name)
        tests: tuple[Callable[[EventType], bool], ...] = (
            lambda found: found.iri == name or spelling(found.name) == spelt,
            lambda found: type_key(found.name) == key,
            lambda found: spelling(found.label) == spelt,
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
