"""Proves a statement from axioms and asserted triples."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from pyoxigraph import NamedNode, Quad, Triple

from ontokit.errors import ReasoningError
from ontokit.ontology.axioms import AXIOM_PREDICATES, AXIOM_TYPES, Axiom, Node, PropertyChain
from ontokit.ontology.vocabulary import OWL, RDF
from ontokit.reasoning.proofs.earley import Derivation, EarleyParser
from ontokit.reasoning.proofs.proof import ASSERTED, AXIOM, Proof, Term
from ontokit.reasoning.rules import GENERAL_RULES, Step, rules_of, triple_of, triples_of

Match = Callable[[Node | None, NamedNode | None, Term | None], Iterable[Triple | Quad]]
Source = Callable[[Triple], str | None]

PATIENCE = 3_000_000  # Steps of search from each end of a statement.


def prove(
    statement: Triple, match: Match, axioms: Iterable[Axiom], source: Source | None = None
) -> Proof:
    """A short proof of `statement`, or `ReasoningError` if it does not follow.

    `match(subject, predicate, object)` gives the asserted triples that fit, where None fits all.
    `source(triple)` says where one came from.
    """
    prover = _Prover(match, tuple(axioms), source)
    proof = prover.prove(statement)
    if not proof and prover.learn_axioms():
        proof = prover.prove(statement)
    if not proof:
        raise ReasoningError(f"{statement} is not asserted and does not follow from the axioms")
    return proof


class _Prover:
    def __init__(self, match: Match, axioms: tuple[Axiom, ...], source: Source | None) -> None:
        self._match, self._source = match, source
        self._axioms = {axiom: _as_given(axiom) for axiom in axioms}
        self._schema: dict[tuple[Step, Term], list[Term]] = defaultdict(list)
        for triple in triples_of(axioms):
            self._schema[Step(triple.predicate), triple.subject].append(triple.object)
            self._schema[Step(triple.predicate, True), triple.object].append(triple.subject)

    def ends(self, step: Step, start: Term) -> Iterator[Term]:
        yield from self._schema.get((step, start), ())
        if not isinstance(step.property, NamedNode):
            return
        if step.backwards:
            yield from (triple.subject for triple in self._match(None, step.property, start))
        elif isinstance(start, Node):
            yield from (triple.object for triple in self._match(start, step.property, None))

    def nodes(self) -> Iterable[Term]:
        asserted = ((triple.subject, triple.object) for triple in self._match(None, None, None))
        return dict.fromkeys(chain((node for _, node in self._schema), *asserted))

    def prove(self, statement: Triple) -> Proof | None:
        """Searches from both ends in turn, since a recursive rule may be cheap from only one."""
        rules = [*GENERAL_RULES, *chain.from_iterable(map(rules_of, self._axioms))]
        step, start, end = Step(statement.predicate), statement.subject, statement.object
        searches = [EarleyParser(rules, self).search(step, start, end)]
        # The forward search gets a head start, as the object may be a class with a million members.
        for turn in range(PATIENCE // 1000):
            if turn == 10:
                searches.append(EarleyParser(rules, self).search(step.reversed(), end, start))
            for search in searches:
                work = list(islice(search, 1000))
                if work and work[-1]:
                    return self._proof(work[-1])
                if len(work) < 1000:
                    return None
        raise ReasoningError(f"gave up on {statement} after {PATIENCE:,} steps of search")

    def learn_axioms(self) -> bool:
        """Take in the axioms that only follow from the data, if the ontology lets any follow."""
        rules = chain.from_iterable(map(rules_of, self._axioms))
        if AXIOM_PREDICATES.isdisjoint(rule.head for rule in rules) and AXIOM_TYPES.isdisjoint(
            node for step, node in self._schema if step.property != RDF.type
        ):
            return False
        from ontokit.reasoning.closure.engine import Closure

        known = len(self._axioms)
        pending = Closure(self._match(None, None, None), self._axioms).axioms[known:]
        for axiom in pending:
            triple = triple_of(axiom)
            self._axioms[axiom] = (triple and self.prove(triple)) or _as_given(axiom)
        return bool(pending)

    def _proof(self, root: Derivation) -> Proof:
        """Builds from the leaves up without recursion, as a derivation can be thousands deep."""
        proofs: dict[Derivation, Proof] = {}
        stack = [(root, _premises(root))]
        while stack:
            derivation, premises = stack[-1]
            if unproved := [premise for premise in premises if premise not in proofs]:
                stack += [(premise, _premises(premise)) for premise in unproved]
                continue
            stack.pop()
            if rule := derivation.rule:
                axiom = [self._axioms[rule.axiom]] if rule.axiom else []
                steps = (*axiom, *(proofs[premise] for premise in premises))
                proofs[derivation] = Proof(derivation.statement, rule.name, steps)
            else:
                proofs[derivation] = self._leaf(*derivation.statement)
        return proofs[root]

    def _leaf(self, subject: Term, link: Term, value: Term) -> Proof:
        assert isinstance(subject, Node)
        assert isinstance(link, NamedNode)
        if value in self._schema.get((Step(link), subject), ()):
            return Proof((subject, link, value), AXIOM)
        source = self._source(Triple(subject, link, value)) if self._source else None
        return Proof((subject, link, value), ASSERTED, source=source)


def _premises(derivation: Derivation) -> list[Derivation]:
    """Its premises, with those that come from the same rule replaced by their own."""
    premises, stack = [], [*reversed(derivation.premises)]
    while stack:
        premise = stack.pop()
        if premise.rule is derivation.rule and len(derivation.premises) > 1:
            stack += reversed(premise.premises)
        else:
            premises.append(premise)
    return premises


def _as_given(axiom: Axiom) -> Proof:
    if triple := triple_of(axiom):
        return Proof((triple.subject, triple.predicate, triple.object), AXIOM)
    assert isinstance(axiom, PropertyChain)
    return Proof((axiom.sup, OWL.propertyChainAxiom, axiom.chain), AXIOM)
