"""Explains a learned link: its counts against chance, and sentences that bear it out."""

from collections.abc import Callable
from dataclasses import replace

from pyoxigraph import NamedNode, Triple

from ontokit.errors import ReasoningError
from ontokit.graph.derived.correlations import Correlations, conflict_note, correlation_iri
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import OK, RDF
from ontokit.reasoning import Proof
from ontokit.reasoning.lifting.type_links import links_among, type_relations


def with_evidence(view: View, statement: Triple, prove: Callable[[Triple], Proof]) -> Proof:
    """What `prove` makes of a statement, and the evidence if it is a learned link."""
    links = links_among([statement], type_relations(view.ontology))
    if not links or links[0].head not in {each.iri for each in view.ontology.types}:
        return prove(statement)
    learned = Correlations(view)
    link = learned.entailment.canonical(links[0])
    found = next((each for each in learned.kept if each.link == link), None)
    proof = None
    try:
        proof = prove(statement)
    except ReasoningError as error:
        if not found:
            raise type(error)(f"{error}, nor do enough documents support it") from None
    if not found:
        assert proof
        return proof
    examples = tuple(prove(Triple(*map(NamedNode, example))) for example in found.examples)
    flag = f" It {conflict_note(found)}." if found.conflict else ""
    source = (
        f"truth {found.truth:.2f}: support in {found.support} of {found.together} documents with "
        f"both types, {found.against} against; chance gives {found.expected:.1f} "
        f"(p = {found.p_value:.1g}).{flag} For example:"
    )
    if not proof:
        terms = statement.subject, statement.predicate, statement.object
        return Proof(terms, "learned, not entailed", examples, source)
    node = NamedNode(correlation_iri(found)), RDF.type, OK.Correlation
    return replace(proof, premises=(*proof.premises, Proof(node, "also learned", examples, source)))
