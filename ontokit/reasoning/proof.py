"""A proof, and how it reads as indented text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from ontokit.ontology.display import printable, spell
from ontokit.ontology.vocabulary import RDF

Term = NamedNode | BlankNode | Literal | Triple

AXIOM = "axiom"
ASSERTED = "asserted"

_DEEPEST = 20  # Indentation stops here, where a line would leave the screen.


@dataclass(frozen=True, eq=False)
class Proof:
    """Why a statement holds: it is an `axiom`, is `asserted`, or follows by an OWL 2 RL rule.

    A rule that is applied again and again, as along a transitive path, is one step. The object of
    a chain axiom is the tuple of its properties.
    """

    statement: tuple[Term, Term, Term | tuple[Term, ...]]
    reason: str
    premises: tuple["Proof", ...] = field(default=(), repr=False)
    source: str | None = None

    def render(self, prefixes: Mapping[str, str] | None = None) -> str:
        """One statement a line, with its premises below it. None is proved twice."""
        lines, proved, stack = [], set(), [(self, 0)]
        while stack:
            proof, depth = stack.pop()
            indent = "  " * min(depth, _DEEPEST)
            words = [_spell(term, prefixes or {}) for term in proof.statement]
            if proof.statement[1] == RDF.type:
                words[1] = "a"
            again = proof.statement in proved and bool(proof.premises or proof.source)
            lines.append(f"{indent}{' '.join(words)}  [{'see above' if again else proof.reason}]")
            if not again:
                proved.add(proof.statement)
                stack += [(premise, depth + 1) for premise in reversed(proof.premises)]
                if proof.source:
                    lines.append(f"{indent}  {proof.source}")
        return "\n".join(map(printable, lines))

    def __str__(self) -> str:
        return self.render()


def _spell(term: Term | tuple[Term, ...], prefixes: Mapping[str, str]) -> str:
    if isinstance(term, tuple):
        return f"({' '.join(_spell(member, prefixes) for member in term)})"
    return spell(term, prefixes)
