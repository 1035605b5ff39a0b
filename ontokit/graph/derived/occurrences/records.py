"""Occurrences and their links, as the Python API gives them and the cache keeps them.

They are structs, since a large graph has too many to make and load as dataclasses.
"""

from msgspec import Struct

from ontokit.corpus import Place
from ontokit.graph.rdf.iris import OCCURRENCE
from ontokit.ontology.vocabulary import local_name


class Participant(Struct, frozen=True, array_like=True, gc=False):
    """Who or what fills a role."""

    name: str  # The entity's name, or else the words of the text.
    argument: str  # The IRI of one span that says so.
    entity: str | None  # The entity's IRI, if it is named.


class Toll(Struct, frozen=True, array_like=True, gc=False):
    """How many patients of one kind there are, by the documents that give a figure."""

    of: str  # Such as "dead" or "injured". If the ontology has no such word, the type's name.
    latest: int
    lowest: int
    highest: int


class Occurrence(Struct, frozen=True, array_like=True, gc=False):
    """A real event, with what its mentions agree on. None means unknown."""

    iri: str
    types: tuple[str, ...]  # Their IRIs, the commonest first. Nearly always there is one.
    realis: str | None
    time: str | None  # As `Event.time`.
    time_basis: str | None  # "stated" by a mention, or taken from a "story".
    place: Place | None
    agents: tuple[Participant, ...]
    patients: tuple[Participant, ...]
    tolls: tuple[Toll, ...]  # The one that goes with its type comes first.
    reported: str | None  # The date of the earliest document that mentions it.
    sources: int  # How many documents mention it, with all copies of one counted once.
    mentions: tuple[str, ...]  # Their IRIs, sorted.
    best_mention: str
    sentence: str | None  # That of the best mention.

    @property
    def type(self) -> str | None:
        """The name of its commonest type."""
        return local_name(self.types[0]) if self.types else None


class OccurrenceLink(Struct, frozen=True, array_like=True, gc=False):
    """What the links between their mentions say of two occurrences. The first four are IRIs."""

    iri: str
    head: str
    relation: str
    tail: str
    sources: int  # How many independent documents have the link.
    conflict: str | None  # Why it cannot hold, if it is a contradiction.

    def __str__(self) -> str:
        link = spelt(self.head, self.relation, self.tail)
        return f"{link}: {self.conflict}" if self.conflict else link


def spelt(head: str, relation: str, tail: str) -> str:
    """A link between two occurrences, as it is written in a message."""
    first, second = (f"occurrence:{iri.removeprefix(OCCURRENCE)}" for iri in (head, tail))
    return f"{first} {local_name(relation)} {second}"
