"""Everything that follows from some triples and axioms."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, starmap
from pathlib import Path
from typing import Self

import numpy as np
from pyoxigraph import Quad, Triple

from ontokit.ontology.axiom_triples import AXIOM_PREDICATES, AXIOM_TYPES, read_axioms
from ontokit.ontology.axioms import Axiom, SameProperty
from ontokit.ontology.files.imports import read_imports
from ontokit.ontology.unused import UNUSED_PREDICATES, UNUSED_TYPES, Unused, unused_axioms
from ontokit.ontology.vocabulary import OWL, PREFIXES, RDF, RDFS, Node
from ontokit.reasoning.closure.consistency import Consistency
from ontokit.reasoning.closure.fixpoint import Fixpoint
from ontokit.reasoning.closure.lookup import Lookup
from ontokit.reasoning.closure.output import write_rdf
from ontokit.reasoning.closure.relations import Relations
from ontokit.reasoning.closure.table import Rows, Terms, distinct
from ontokit.reasoning.contradictions import Contradiction, with_proofs
from ontokit.reasoning.general_rules import GENERAL_RULES, ON_EQUALITY
from ontokit.reasoning.proofs.search import Prover
from ontokit.reasoning.rules import LIMIT, rules_for
from ontokit.reasoning.statements import triples_of

# The general rules read the class tree as plain triples, however many there are.
_RULE_MAKERS = AXIOM_PREDICATES - {RDFS.subClassOf}


class Closure:
    """What follows from `triples`, by `axioms` and by the axioms among the triples themselves.

    Raises `ReasoningError` if that is more than `limit` triples. Iterate to get the new ones.
    A closure is made even if there are `contradictions`.
    """

    def __init__(
        self, triples: Iterable[Triple | Quad], axioms: Iterable[Axiom] = (), limit: int = LIMIT
    ) -> None:
        self._terms = Terms()
        self._close(self._terms.read(triples), tuple(axioms), limit)

    @classmethod
    def of_files(cls, *paths: str | Path, limit: int = LIMIT) -> Self:
        """The closure of RDF or OWL files and of what they import."""
        closure = cls.__new__(cls)
        terms = closure._terms = Terms()
        files = {path: terms.read_file(path) for path in dict.fromkeys(map(Path, paths))}
        headers = [
            (path, header)
            for path, rows in files.items()
            for header in terms.select(rows, [OWL.imports, OWL.versionIRI], [OWL.Ontology])
        ]
        imported = terms.read(read_imports(headers, files))
        closure._close(np.vstack([*files.values(), imported]), (), limit)
        return closure

    def _close(self, stated: Rows, axioms: tuple[Axiom, ...], limit: int) -> None:
        terms = self._terms
        given = np.vstack([stated, terms.read(triples_of(axioms))]) if axioms else stated
        schema = terms.select(stated, _RULE_MAKERS, AXIOM_TYPES)
        if OWL.Thing in terms:
            schema += terms.select(stated[stated[:, 0] == terms[OWL.Thing]], [RDFS.subClassOf], [])
        relations = Relations(terms, given)
        fixpoint = Fixpoint(relations, limit)
        used = dict.fromkeys([*axioms, *read_axioms(schema)])
        rules = [*rules_for(used), *GENERAL_RULES]
        sources: set[Node] = {RDF.type}
        while rules:
            fixpoint.run(rules)
            if relations.equality:
                fixpoint.run(ON_EQUALITY)
            # Data can give axioms too, say through a subclass of owl:TransitiveProperty.
            sources |= {rule.head for rule in rules if rule.axiom and rule.head in _RULE_MAKERS}
            known = len(schema)
            for rows in fixpoint.added(sources):
                schema += terms.select(rows, _RULE_MAKERS, AXIOM_TYPES)
            read = read_axioms(schema) if len(schema) > known else ()
            same = starmap(SameProperty, relations.same_properties())
            found = [axiom for axiom in (*read, *same) if axiom not in used]
            used.update(dict.fromkeys(found))
            rules = rules_for(found)
        self._stated, self._given_axioms = stated, axioms
        self._inferred = [terms.valid(rows) for rows in fixpoint.inferred()]
        self.axioms = tuple(used)
        self.count = sum(map(len, self._inferred))
        self.contradictions = tuple(Consistency(relations, self.axioms).contradictions())
        # The things with so many names that only this one has all that follows about them.
        self.wide = tuple(terms.objects(relations.equality.wide()))

    def proved_contradictions(self, prefixes: Mapping[str, str] = PREFIXES) -> list[Contradiction]:
        """`contradictions`, each with a proof from the triples and axioms that were passed in."""

        def prover(_: object) -> Prover:
            stated = read_axioms(self._terms.select(self._stated, AXIOM_PREDICATES, AXIOM_TYPES))
            return Prover(Lookup(self._terms, self._stated), (*self._given_axioms, *stated))

        return with_proofs(self.contradictions, prover, self.axioms, prefixes)

    @cached_property
    def unused(self) -> tuple[Unused, ...]:
        """The logical axioms among the triples that no rule uses, by kind."""
        return unused_axioms(self._terms.select(self._stated, UNUSED_PREDICATES, UNUSED_TYPES))

    def stated(self) -> Iterator[bytes]:
        """The triples that were passed in, without repeats, as blocks of N-Triples."""
        return self._terms.write(distinct(self._stated))

    def inferred(self) -> Iterator[bytes]:
        """The `count` new triples, as blocks of N-Triples."""
        return chain.from_iterable(map(self._terms.write, self._inferred))

    def __iter__(self) -> Iterator[Triple]:
        return (quad.triple for rows in self._inferred for quad in self._terms.quads(rows))

    def write(self, path: str | Path) -> None:
        """Save the stated and the new triples, in the syntax of the file's extension."""
        prefixes = {name: PREFIXES[name] for name in ("rdf", "rdfs", "owl", "xsd")}
        write_rdf(chain(self.stated(), self.inferred()), path, prefixes)
