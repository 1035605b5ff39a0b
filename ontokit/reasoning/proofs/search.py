"""Proves a statement from axioms and asserted triples."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from pyoxigraph import NamedNode, Triple

from ontokit.errors import NoProof, ReasoningError
from ontokit.ontology.axiom_triples import AXIOM_PREDICATES, AXIOM_TYPES
from ontokit.ontology.axioms import Axiom
from ontokit.ontology.vocabulary import OWL, RDF, Node
from ontokit.reasoning.general_rules import GENERAL_RULES, ON_EQUALITY, equality_rules, truism
from ontokit.reasoning.proofs.earley import Derivation, EarleyParser
from ontokit.reasoning.proofs.facts import Facts, Match
from ontokit.reasoning.proofs.proof import ASSERTED, AXIOM, Proof, Statement, Term
from ontokit.reasoning.rules import rules_for
from ontokit.reasoning.statements import (
    expressions_of,
    needs_stating,
    statement_of,
    triple_of,
    triples_of,
)
from ontokit.reasoning.walks import Rule, Step

Source = Callable[[Triple], str | None]

PATIENCE = 3_000_000  # Steps of search from each end of a statement.


def prove(
    statement: Triple, match: Match, axioms: Iterable[Axiom], source: Source | None = None
) -> Proof:
    """A short proof of `statement`, or `ReasoningError` if it does not follow.

    `match(subject, predicate, object)` gives the asserted triples that fit, where None fits all.
    `source(triple)` says where one came from.
    """
    return Prover(match, axioms, source).prove(statement)


class Prover:
    """As `prove`, for several statements."""

    def __init__(self, match: Match, axioms: Iterable[Axiom], source: Source | None = None) -> None:
        self._match, self._source = match, source
        axioms = tuple(axioms)
        self._expressions = expressions_of(axioms)
        self._axioms = {axiom: self._step(statement_of(axiom), AXIOM) for axiom in axioms}
        self._facts = Facts(match, triples_of(self._axioms))
        self._index_rules()

    def prove(self, statement: Triple) -> Proof:
        """A short proof of `statement`, or `NoProof` if the rules do not give it."""
        proof = self._search(statement)
        if not proof and (rule := truism(statement)):
            return Proof((statement.subject, statement.predicate, statement.object), rule)
        if not proof and self._learn_axioms():
            proof = self._search(statement)
        if not proof:
            raise NoProof(f"{statement} is not asserted and does not follow from the axioms")
        return proof

    def _index_rules(self) -> None:
        self._rules: dict[Node, list[Rule]] = defaultdict(list)
        for rule in (*GENERAL_RULES, *rules_for(self._axioms)):
            self._rules[rule.head].append(rule)
        self._has_equality = OWL.sameAs in self._rules or any(self._match(None, OWL.sameAs, None))
        self._rules_giving = cache(self._with_equality)

    def _with_equality(self, link: Node) -> list[Rule]:
        if not self._has_equality:
            return self._rules[link]
        general = (rule for rule in ON_EQUALITY if rule.head == link)
        return [*self._rules[link], *general, *equality_rules(link)]

    def _search(self, statement: Triple) -> Proof | None:
        """Searches from both ends in turn, since a recursive rule may be cheap from only one."""
        parser = partial(EarleyParser, self._rules_giving, self._facts)
        step, start, end = Step(statement.predicate), statement.subject, statement.object
        searches = [parser().search(step, start, end)]
        # The forward search gets a head start, as the object may be a class with a million members.
        for turn in range(PATIENCE // 1000):
            if turn == 10:
                searches.append(parser().search(step.reversed(), end, start))
            for search in searches:
                work = list(islice(search, 1000))
                if work and work[-1]:
                    return self._proof(work[-1])
                if len(work) < 1000:
                    return None
        raise ReasoningError(f"gave up on {statement} after {PATIENCE:,} steps of search")

    def _learn_axioms(self) -> bool:
        """Take in the axioms that only follow from the data, if the ontology lets any follow."""
        heads = {rule.head for rule in rules_for(self._axioms) if rule.axiom and rule.body}
        kinds = (node for step, node in self._facts.schema if step.property != RDF.type)
        if not (heads & AXIOM_PREDICATES or self._has_equality) and AXIOM_TYPES.isdisjoint(kinds):
            return False
        from ontokit.reasoning.closure.engine import Closure

        closure = Closure(self._match(None, None, None), self._axioms)
        pending = [axiom for axiom in closure.axioms if axiom not in self._axioms]
        for axiom in pending:
            triple = triple_of(axiom)
            proof = triple and self._search(triple)
            self._axioms[axiom] = proof or self._step(statement_of(axiom), AXIOM)
            self._index_rules()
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
                # A key's walks test a node's class each time that they pass it.
                needed = dict.fromkeys(premises) if rule.keys else premises
                axiom = (
                    [self._axioms[rule.axiom]] if rule.axiom and needs_stating(rule.axiom) else []
                )
                steps = (*axiom, *map(proofs.__getitem__, needed))
                proofs[derivation] = self._step(derivation.statement, rule.name, steps)
            else:
                proofs[derivation] = self._leaf(*derivation.statement)
        return proofs[root]

    def _leaf(self, subject: Term, link: Term, value: Term) -> Proof:
        assert isinstance(subject, Node)
        assert isinstance(link, NamedNode)
        if value in self._facts.schema.get((Step(link), subject), ()):
            return self._step((subject, link, value), AXIOM)
        source = self._source(Triple(subject, link, value)) if self._source else None
        return replace(self._step((subject, link, value), ASSERTED), source=source)

    def _step(self, statement: Statement, reason: str, premises: tuple[Proof, ...] = ()) -> Proof:
        return Proof(statement, reason, premises, expressions=self._expressions)


def _premises(derivation: Derivation) -> list[Derivation]:
    """Its premises, with those that come from the same rule replaced by their own."""
    rule, premises, stack = derivation.rule, [], [*reversed(derivation.premises)]
    is_path = rule and len(rule.body) > 1 and rule.value is None and not (rule.keys or rule.turn)
    while stack:
        premise = stack.pop()
        if premise.rule is rule and is_path:
            stack += reversed(premise.premises)
        else:
            premises.append(premise)
    return premises
