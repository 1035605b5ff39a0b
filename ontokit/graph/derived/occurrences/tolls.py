"""How many an occurrence killed, hurt or otherwise befell. Unlike kinds are never mixed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from pyoxigraph import Literal, NamedNode

from ontokit.graph.derived.occurrences.records import Toll
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK, local_name

_ANYONE = frozenset({"people", "persons", "lives", "dead", "victims", "others", "deaths"})
_CORRECTS = re.compile(
    r"\b(?:correct(?:s|ed|ing|ion)|revis(?:es|ed|ing)|lower(?:s|ed|ing))\b", re.I
)


class TollKinds(dict[str, str]):
    """What each type's patients are counted as, by the type's IRI.

    That is the `ok:tollOf` of the type or of the nearest class above it, or else the type's name.
    """

    def __init__(self, ontology: Ontology) -> None:
        stated = {
            subject.value: word.value
            for subject, _, word in sorted(
                (each for each in ontology.triples if each.predicate == OK.tollOf), key=str
            )
            if isinstance(subject, NamedNode) and isinstance(word, Literal)
        }
        marked = [each for each in ontology.classes if each.iri in stated]
        # The higher classes go first, so that the lower ones overrule them.
        for found in sorted(marked, key=lambda each: len(ontology.ancestors(each.name))):
            below = {found.name, *ontology.descendants(found.name)}
            self.update({x.iri: stated[found.iri] for x in ontology.classes if x.name in below})

    def __missing__(self, iri: str) -> str:
        return local_name(iri)


class Figure(Struct, frozen=True, array_like=True, gc=False):
    """The number of one mention's patients."""

    kind: str
    number: int
    whom: str  # Its last word, such as "soldiers", or nothing if that may cover all the victims.
    corrects: bool  # Whether its sentence says that an earlier figure was wrong.

    @classmethod
    def of(cls, kind: str, number: int, patients: Sequence[str], sentence: str) -> "Figure":
        words = patients[-1].lower().split()
        is_whole = len(patients) > 1 or "and" in words or not words[1:] or words[-1] in _ANYONE
        whom = "" if is_whole and number != 1 else "".join(words[-1:])
        return cls(kind, number, whom, bool(_CORRECTS.search(sentence)))


class Told(NamedTuple):
    """A figure, and the document that gives it."""

    figure: Figure
    date: str
    document: str
    original: str  # The document that it is a copy of, or else itself.


def tolls(told: Sequence[Told], first: str | None) -> tuple[Toll, ...]:
    """The toll of each kind, `first` before the rest."""
    by_kind: dict[str, dict[str, Told]] = defaultdict(dict)
    # A document's figure is its highest, since it may go on to speak of a part.
    for each in sorted(told, key=lambda each: each.figure.number):
        by_kind[each.figure.kind][each.document] = each
    found = []
    for kind, by_document in sorted(by_kind.items()):
        numbers = list(_updates(by_document.values()))
        found.append(Toll(kind, numbers[-1], min(numbers), max(numbers)))
    return tuple(sorted(found, key=lambda toll: toll.of != first))


def _updates(told: Iterable[Told]) -> Iterator[int]:
    """The figures by date. Within a day, a correction is the last, or else the highest."""
    last, seen = None, set()
    for each in sorted(
        told, key=lambda x: (x.date, x.figure.corrects, x.figure.number, x.document)
    ):
        is_reprint = (version := (each.original, each.figure.number)) in seen
        seen.add(version)
        if not is_reprint and not (last and _is_part(each, last)):
            yield (last := each).figure.number


def _is_part(later: Told, earlier: Told) -> bool:
    """As "four Iranians" are of the "30 people" of the day before."""
    ours, theirs = later.figure, earlier.figure
    is_lower = later.date > earlier.date and ours.number < theirs.number
    return is_lower and not ours.corrects and ours.whom not in ("", theirs.whom)
