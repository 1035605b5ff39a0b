"""What a proof may take as given, looked up one node at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain

from pyoxigraph import Literal, NamedNode, Quad, Triple

from ontokit.ontology.literals import Value, value_of
from ontokit.ontology.vocabulary import XSD, Node
from ontokit.reasoning.proofs.proof import Term
from ontokit.reasoning.walks import Step

Match = Callable[[Node | None, NamedNode | None, Term | None], Iterable[Triple | Quad]]


class Facts:
    """The triples of the axioms, and the asserted ones that `match` finds."""

    def __init__(self, match: Match, schema: Iterable[Triple]) -> None:
        self._match = match
        self._by_value = cache(self._holders_by_value)
        self.schema: dict[tuple[Step, Term], list[Term]] = defaultdict(list)
        for triple in schema:
            self.schema[Step(triple.predicate), triple.subject].append(triple.object)
            self.schema[Step(triple.predicate, True), triple.object].append(triple.subject)

    def ends(self, step: Step, start: Term) -> Iterator[Term]:
        """Where one step leads. From a literal, it leads wherever an equal one would."""
        yield from self.schema.get((step, start), ())
        if not isinstance(step.property, NamedNode):
            return
        if not step.backwards:
            if isinstance(start, Node):
                yield from (triple.object for triple in self._match(start, step.property, None))
        elif type(start) is Literal and start.datatype != XSD.string and (value := value_of(start)):
            yield from self._by_value(step.property).get(value, ())
        else:
            yield from (triple.subject for triple in self._match(None, step.property, start))

    def nodes(self) -> Iterable[Term]:
        asserted = ((triple.subject, triple.object) for triple in self._match(None, None, None))
        return dict.fromkeys(chain((node for _, node in self.schema), *asserted))

    def _holders_by_value(self, link: NamedNode) -> dict[Value | None, list[Term]]:
        holders: dict[Value | None, list[Term]] = defaultdict(list)
        for triple in self._match(None, link, None):
            if isinstance(triple.object, Literal):
                holders[value_of(triple.object)].append(triple.subject)
        return holders
