"""A proof, and how it reads as indented text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from ontokit.ontology.display import printable, spell
from ontokit.ontology.vocabulary import RDF

Term = NamedNode | BlankNode | Literal | Triple
# A term, a word, or several in brackets: a list, or a class expression such as (p "some" C).
Phrase = Term | str | tuple["Phrase", ...]
Statement = tuple[Term, Term, Phrase]

AXIOM = "axiom"
ASSERTED = "asserted"

_DEEPEST = 20  # Indentation stops here, where a line would leave the screen.
_DEEPEST_EXPRESSION = 6  # A malformed file can have an expression that holds itself.


@dataclass(frozen=True, eq=False)
class Proof:
    """Why a statement holds: it is an `axiom`, is `asserted`, or follows by an OWL 2 RL rule.

    A rule that is applied again and again, as along a transitive path, is one step. The object of
    an axiom can be a tuple, such as a chain's properties. A contradiction ends in `a owl:Nothing`.
    """

    statement: Statement
    reason: str
    premises: tuple["Proof", ...] = field(default=(), repr=False)
    source: str | None = None
    prefixes: Mapping[str, str] = field(default_factory=dict, repr=False)
    # What to show in place of each anonymous class.
    expressions: Mapping[BlankNode, Phrase] = field(default_factory=dict, repr=False)

    def with_prefixes(self, prefixes: Mapping[str, str]) -> "Proof":
        """The same proof, in which every step prints with `prefixes`."""
        copies: dict[Proof, Proof] = {}
        stack = [self]  # A proof can be too deep for recursion.
        while stack:
            if waiting := [each for each in stack[-1].premises if each not in copies]:
                stack += waiting
            else:
                proof = stack.pop()
                premises = tuple(copies[each] for each in proof.premises)
                copies[proof] = replace(proof, premises=premises, prefixes=prefixes)
        return copies[self]

    def steps(self) -> Iterator[tuple[int, "Proof"]]:
        """Each step with its depth, followed by its premises. None is proved twice."""
        proved, stack = set(), [(0, self)]
        while stack:
            depth, proof = stack.pop()
            if proof.statement in proved and (proof.premises or proof.source):
                proof = Proof(proof.statement, "see above")
            proved.add(proof.statement)
            stack += [(depth + 1, premise) for premise in reversed(proof.premises)]
            yield depth, proof

    def render(self, prefixes: Mapping[str, str] | None = None) -> str:
        """One statement a line, with its premises below it. `prefixes` replace its own."""
        lines, prefixes = [], self.prefixes if prefixes is None else prefixes
        for depth, proof in self.steps():
            indent = "  " * min(depth, _DEEPEST)
            words = [_spell(term, prefixes, self.expressions) for term in proof.statement]
            if proof.statement[1] == RDF.type:
                words[1] = "a"
            lines.append(f"{indent}{' '.join(words)}  [{proof.reason}]")
            if proof.source:
                lines.append(f"{indent}  {proof.source}")
        return "\n".join(map(printable, lines))

    def __str__(self) -> str:
        return self.render()


def _spell(
    term: Phrase,
    prefixes: Mapping[str, str],
    expressions: Mapping[BlankNode, Phrase],
    depth: int = 0,
) -> str:
    if isinstance(term, BlankNode) and depth < _DEEPEST_EXPRESSION:
        term = expressions.get(term, term)
    if isinstance(term, tuple):
        return f"({' '.join(_spell(part, prefixes, expressions, depth + 1) for part in term)})"
    return spell(term, prefixes)
