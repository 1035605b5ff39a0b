"""How many an occurrence killed, hurt or otherwise befell. Unlike kinds are never mixed."""

from collections import defaultdict
from collections.abc import Sequence

from pyoxigraph import Literal, NamedNode

from ontokit.graph.derived.occurrences.records import Toll
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK, local_name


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


def tolls(figures: Sequence[tuple[str, str, str, int]], first: str | None) -> tuple[Toll, ...]:
    """The toll of each kind, `first` before the rest, from rows of kind, date, document, number.

    A document's figure is its highest, since it may go on to speak of a part. The latest is that
    of the last document by date, and the highest of those of one day.
    """
    by_kind: dict[str, dict[tuple[str, str], int]] = defaultdict(dict)
    for kind, date, document, number in sorted(figures):
        by_kind[kind][date, document] = number
    found = []
    for kind, numbers in by_kind.items():
        _, latest = max((date, number) for (date, _), number in numbers.items())
        found.append(Toll(kind, latest, min(numbers.values()), max(numbers.values())))
    return tuple(sorted(found, key=lambda toll: toll.of != first))
