"""Statements that cannot all be true."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pyoxigraph import Triple

from ontokit.errors import ReasoningError
from ontokit.ontology.axioms import Axiom, Functional
from ontokit.ontology.class_axioms import AllValues, Complement, MaxCardinality
from ontokit.ontology.constraints import Constraint
from ontokit.ontology.vocabulary import OWL, RDF
from ontokit.reasoning.proofs.proof import AXIOM, Proof
from ontokit.reasoning.statements import expressions_of, needs_stating, statement_of

if TYPE_CHECKING:
    from ontokit.reasoning.proofs.search import Prover

MOST_PROOFS = 1000  # Further contradictions have their statements, but no proofs of those.

_FAULTS = {
    "a member of disjoint classes": ("cax-dw", "cax-adc"),
    "a member of a class and of its complement": ("cls-com",),
    "a member of owl:Nothing": ("cls-nothing2",),
    "a pair that disjoint properties link": ("prp-pdw", "prp-adp"),
    "an irreflexive property that links a thing to itself": ("prp-irp",),
    "an asymmetric property that holds both ways": ("prp-asyp",),
    "a statement that a negative assertion denies": ("prp-npa1", "prp-npa2"),
    "things that are both the same and different": ("eq-diff1", "eq-diff2"),
    "a value where none is allowed": ("cls-maxc1", "cls-maxqc1", "cls-maxqc2"),
    "two values where one is allowed": ("dt-diff",),
    "a value outside its range": ("dt-not-type",),
}
_FAULT_OF = {rule: fault for fault, rules in _FAULTS.items() for rule in rules}


@dataclass(frozen=True)
class Contradiction:
    """`statements`, each asserted or inferred, that break `axiom` by an OWL 2 RL `rule`."""

    rule: str
    axiom: Axiom | None
    statements: tuple[Triple, ...]
    # It ends in `a owl:Nothing`, of the subject of the first statement.
    proof: Proof | None = field(default=None, compare=False, repr=False)

    @property
    def fault(self) -> str:
        """What is wrong, in words."""
        return _FAULT_OF[self.rule]

    def __str__(self) -> str:
        lines = str(self.proof).splitlines() if self.proof else map(str, self.statements)
        return "\n  ".join([f"contradiction: {self.fault}", *lines])


def with_proofs(
    found: Sequence[Contradiction],
    prover_for: Callable[[Sequence[Contradiction]], "Prover"],
    axioms: Iterable[Axiom],
    prefixes: Mapping[str, str],
) -> list[Contradiction]:
    """The contradictions, each with its `proof`."""
    if not found:
        return []
    prove, expressions = prover_for(found[:MOST_PROOFS]).prove, expressions_of(axioms)

    def step(triple: Triple, *, is_wanted: bool) -> Proof:
        with suppress(ReasoningError):  # A search that gives up must not hide the contradiction.
            if is_wanted:
                return prove(triple)
        return Proof((triple.subject, triple.predicate, triple.object), "in the closure")

    proved = []
    for number, each in enumerate(found):
        steps = tuple(step(x, is_wanted=number < MOST_PROOFS) for x in each.statements)
        if each.axiom and needs_stating(each.axiom):
            steps = Proof(statement_of(each.axiom), AXIOM), *steps
        absurdity = each.statements[0].subject, RDF.type, OWL.Nothing
        is_stated = steps[0].statement == absurdity
        proof = (
            steps[0] if is_stated else Proof(absurdity, each.rule, steps, expressions=expressions)
        )
        proved.append(replace(each, proof=proof.with_prefixes(prefixes)))
    return proved


def can_be_broken(axiom: Axiom) -> bool:
    """Whether some statements could contradict an axiom."""
    if isinstance(axiom, AllValues):
        return axiom.values is not None
    return isinstance(axiom, Constraint | Complement | MaxCardinality | Functional)
