"""Everything that follows from some triples and axioms."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from pyoxigraph import Quad, Triple

from ontokit.ontology.axioms import AXIOM_PREDICATES, AXIOM_TYPES, Axiom, Node, read_axioms
from ontokit.ontology.files.imports import read_imports
from ontokit.ontology.unused import UNUSED_PREDICATES, UNUSED_TYPES, Unused, unused_axioms
from ontokit.ontology.vocabulary import OWL, PREFIXES, RDF, RDFS
from ontokit.reasoning.closure.fixpoint import Fixpoint
from ontokit.reasoning.closure.output import write_rdf
from ontokit.reasoning.closure.table import Rows, Terms, distinct
from ontokit.reasoning.rules import GENERAL_RULES, LIMIT, rules_of, triples_of

# The general rules read class axioms as plain triples, however many there are.
_RULE_MAKERS = AXIOM_PREDICATES - {RDFS.subClassOf, OWL.equivalentClass}


class Closure:
    """What follows from `triples`, by `axioms` and by the axioms among the triples themselves.

    Raises `ReasoningError` if that is more than `limit` triples. Iterate to get the new ones.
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
        fixpoint = Fixpoint(terms, given, limit)
        used = dict.fromkeys([*axioms, *read_axioms(schema)])
        rules = [*chain.from_iterable(map(rules_of, used)), *GENERAL_RULES]
        sources: set[Node] = {RDF.type}
        while rules:
            fixpoint.run(rules)
            # Data can give axioms too, say through a subclass of owl:TransitiveProperty.
            sources |= {rule.head for rule in rules if rule.axiom and rule.head in _RULE_MAKERS}
            for rows in fixpoint.inferred(sources):
                schema += terms.select(rows, _RULE_MAKERS, AXIOM_TYPES)
            found = [axiom for axiom in read_axioms(schema) if axiom not in used]
            used.update(dict.fromkeys(found))
            rules = [*chain.from_iterable(map(rules_of, found))]
        self._stated = stated
        self._inferred = [terms.valid(rows) for rows in fixpoint.inferred()]
        self.axioms = tuple(used)
        self.count = sum(map(len, self._inferred))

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
