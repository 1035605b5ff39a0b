"""What one link says about the two things that it joins, under an ontology's axioms.

`b after a` says the same as `a before b`, and `a cause b` says that and more.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Self

from ontokit.ontology import Ontology
from ontokit.ontology.axioms import Axiom, Inverse, Transitive
from ontokit.ontology.index import reach
from ontokit.ontology.vocabulary import Node
from ontokit.reasoning.lifting.type_links import Link
from ontokit.reasoning.rules import rules_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A relation between a pair of things, and whether it runs forwards, from the first to the second.
Atom = tuple[str, bool]


class Entailment:
    """`self[atom]` is every atom of `relations` that follows from it, itself included.

    Relations go by their IRIs, unless `names` gives each IRI a name. A transitive relation is one
    of the `equivalences` if it is symmetric, and otherwise one of the `orders`. An order must have
    no cycle, even through an equivalence.
    """

    def __init__(
        self, axioms: Iterable[Axiom], relations: Iterable[str], names: Mapping[str, str] = {}
    ) -> None:
        def name(node: Node) -> str:
            return names.get(node.value, node.value)

        axioms = tuple(axioms)
        self._iris = {names.get(iri, iri): iri for iri in relations}
        self._entailed: dict[Atom, frozenset[Atom]] = {}
        self._steps: dict[Atom, set[Atom]] = defaultdict(set)
        for rule in (rule for axiom in axioms for rule in rules_of(axiom) if rule.copies):
            body, backwards, _ = rule.body[0]
            self._steps[name(body), not backwards].add((name(rule.head), True))
            self._steps[name(body), backwards].add((name(rule.head), False))

        declared = {name(axiom.property) for axiom in axioms if isinstance(axiom, Transitive)}
        self.transitive = {same for each in declared for same, _ in self.synonyms((each, True))}
        self.symmetric = {each for each in self._iris if (each, False) in self[each, True]}
        self.equivalences = self.transitive & self.symmetric
        self.orders = self.transitive - self.symmetric

        # Of `p owl:inverseOf q`, p is the canonical relation.
        seconds = {name(axiom.second) for axiom in axioms if isinstance(axiom, Inverse)}
        self._canonical = {
            each: min(
                self.synonyms((each, True)), key=lambda a: (a[0] in seconds, self._iris[a[0]])
            )
            for each in self._iris
        }
        self._canonical_relations = {relation for relation, _ in self._canonical.values()}

    @classmethod
    def by_name(cls, ontology: Ontology) -> Self:
        """For the relations between mentions, under the names that records and models use."""
        names = {iri: name for name, iri in ontology.relations.items()}
        return cls(ontology.axioms, names, names)

    def __contains__(self, atom: Atom) -> bool:
        return atom[0] in self._iris

    def __getitem__(self, atom: Atom) -> frozenset[Atom]:
        if atom not in self._entailed:
            found = reach([atom], lambda each: self._steps.get(each, ()))
            self._entailed[atom] = frozenset(each for each in found if each in self)
        return self._entailed[atom]

    def premises(self, atom: Atom) -> set[Atom]:
        """The atoms that entail `atom`, itself included, whether they are of `relations` or not."""
        return {atom, *(other for other in self._steps if atom in self[other])}

    def synonyms(self, atom: Atom) -> list[Atom]:
        """The atoms that say the same, the forward ones first: `after` for `before` backwards."""
        same = [other for other in self[atom] if atom in self[other]]
        return sorted(same, key=lambda other: (not other[1], other[0]))

    def canonical(self, link: Link) -> Link:
        """The one form that a link and its synonyms share: `a before b` for `b after a`."""
        atom = self._canonical.get(link.relation)
        return self._restated(link, atom) if atom else link

    def implied(self, link: Link) -> set[Link]:
        """The link and all that follows from it alone, each in its canonical form."""
        atoms = self[link.relation, True]
        return {self._restated(link, a) for a in atoms if a[0] in self._canonical_relations}

    def matrix(self, outcomes: Sequence[Atom], atoms: Sequence[Atom]) -> "NDArray[np.float32]":
        """Turns the probabilities of "no relation" and `outcomes` into those of `atoms`."""
        import numpy as np  # Browsing a graph must not wait for NumPy.

        rows = [[atom in self[outcome] for atom in atoms] for outcome in outcomes]
        return np.array([[False] * len(atoms), *rows], dtype=np.float32)

    def _restated(self, link: Link, atom: Atom) -> Link:
        relation, forward = atom
        if relation in self.symmetric:
            forward = link.head <= link.tail
        if forward:
            return Link(link.head, relation, link.tail)
        return Link(link.tail, relation, link.head)
