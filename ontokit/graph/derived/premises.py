"""Which of a view's triples each part of its closure starts from.

A document's links stay inside it, so a chunk of documents can be closed with the axioms alone, and
so can the places. What is left is closed with the shared part: the ontology, the user's statements,
and the documents, entities and places that those statements or an unusual axiom tie to it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import filterfalse
from math import inf

from pyoxigraph import Quad, Triple

from ontokit.graph.derived.scope import Scope
from ontokit.graph.rdf.iris import OWNED, owner
from ontokit.graph.rdf.lines import A
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View, quads
from ontokit.ontology.axiom_triples import read_axioms
from ontokit.ontology.vocabulary import OK, OWL, RDFS
from ontokit.reasoning.contradictions import can_be_broken
from ontokit.reasoning.lifting.type_links import TreeLinks

_SCHEMA = re.compile(
    rb"/(?:owl#|rdf-schema#|swrl#|22-rdf-syntax-ns#(?:first|rest)|XMLSchema#m(?:in|ax))"
)
_TREE = re.compile(f"{RDFS.subClassOf}|{OK.EventType}|{OK.coSuper}".encode())
_WITHIN, _SAME = (str(term).encode() for term in (OK.within, OWL.sameAs))
_DENIALS = re.compile(f"{OWL.differentFrom}|{OWL.Nothing}".encode())

# How many coSuper links are written out. Past this, the largest families of types get a few.
SIBLING_PAIRS = 100_000


class Premises:
    """The stated triples that an axiom can use, divided as they can be closed."""

    def __init__(self, view: View) -> None:
        self._view = view

    @cached_property
    def schema(self) -> list[bytes]:
        """The shared triples that may be part of an axiom, found without parsing the rest."""
        return list(filter(_SCHEMA.search, self._view.shared))

    @cached_property
    def scope(self) -> Scope:
        return Scope(read_axioms(quads(self.schema)), self._view.ontology)

    @cached_property
    def has_equality(self) -> bool:
        """Whether a thing may have two names, so that any of its triples is a premise."""
        return self.scope.merges or any(_SAME in line for line in self.schema)

    @property
    def needs_context(self) -> bool:
        """Whether what follows about a document depends on what follows about shared nodes."""
        return not self.scope.bridged and bool(self.scope.fillers or self.has_equality)

    @cached_property
    def may_contradict(self) -> bool:
        """Whether anything could be a contradiction."""
        return any(map(can_be_broken, self.scope.axioms)) or any(map(_DENIALS.search, self.schema))

    @cached_property
    def tree(self) -> TreeLinks:
        """The links between types that the class tree gives."""
        lines = filter(_TREE.search, self._view.shared)
        return TreeLinks(quads(lines), inf if self.scope.has_siblings else SIBLING_PAIRS)

    @cached_property
    def seeds(self) -> list[bytes]:
        """Those links of `tree` that are not stated."""
        return sorted({f"{link} .\n".encode() for link in self.tree}.difference(self._view.shared))

    @cached_property
    def all_seeds(self) -> list[bytes]:
        """`seeds`, and the few links that stand for all those of a wide family."""
        short = {f"{link} .\n".encode() for link in self.tree.in_short()}
        return sorted(short.difference(self._view.shared).union(self.seeds))

    @cached_property
    def linked(self) -> list[Entry]:
        """The documents that can be premises together with something outside them."""
        if self.scope.bridged:
            return list(self._view.entries.values())
        if not self._view.entries:
            return []
        premises = b"".join(self._usable(self._view.shared))
        return self._view.entries_of(map(owner, set(OWNED.findall(premises))))

    @cached_property
    def linked_referents(self) -> list[bytes]:
        """The triples of entities and places that can be premises together with the shared part."""
        scope, referents = self.scope, self._view.referents
        if scope.has_entities or self.has_equality:
            return list(self._usable(referents.lines))
        if scope.has_places or any(x.split(b" ", 2)[1] == _WITHIN for x in self._view.shared):
            return list(self._usable(referents.places))
        return []

    def of_documents(self, entries: list[Entry], *, whole: bool) -> bytes:
        """The documents' triples. Unless `whole`, only those that an axiom can use or produce."""
        lines, predicates = self._view.lines(entries), self.scope.predicates
        if not whole:
            lines = (line for line in lines if line.split(" ", 2)[1] in predicates)
        return "".join(lines).encode()

    def of_shared(self, more: bytes = b"") -> Iterator[Quad]:
        """The shared part, with all that is linked to it, and `more`."""
        documents = self.of_documents(self.linked, whole=self.has_equality)
        premises = quads(
            [*self._view.shared, *self.linked_referents, *self.all_seeds, documents, more]
        )
        return filterfalse(self._within_wide_family, premises) if self.tree.wide else premises

    @cached_property
    def declarations(self) -> list[bytes]:
        """What makes every mention an `owl:Thing`, if an axiom says anything of those."""
        declared = f" {A} {OWL.Class} .\n".encode()
        return (
            [x for x in self.schema if x.endswith(declared)]
            if OWL.Thing in self.scope.terms
            else []
        )

    def _usable(self, lines: Iterable[bytes]) -> Iterable[bytes]:
        return lines if self.has_equality else self.scope.usable(lines)

    def _within_wide_family(self, quad: Quad) -> bool:
        """Whether this is a coSuper link from which the closure would derive millions more."""
        if quad.predicate != OK.coSuper or isinstance(quad.subject, Triple):
            return False
        return quad.object in self.tree.wide.get(quad.subject, ())
