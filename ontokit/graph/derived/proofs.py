"""Finds the premises of a statement, and says where each came from."""

from collections.abc import Sequence
from functools import partial

from pyoxigraph import Literal, NamedNode, Store, Triple

from ontokit.corpus import Event
from ontokit.errors import NoProof, QueryError, ReasoningError
from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.evidence import with_evidence
from ontokit.graph.derived.premises import Premises
from ontokit.graph.rdf.iris import (
    ARGUMENT,
    OWNED,
    REFERENTS,
    escaped,
    mention_iri,
    owner,
    span_iri,
    subject_owner,
)
from ontokit.graph.rdf.terms import parse_term
from ontokit.graph.sparql.lint import unknown_names
from ontokit.graph.sparql.queries import bare
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View, quads
from ontokit.ontology.display import spell
from ontokit.ontology.vocabulary import OK, RDF
from ontokit.reasoning import Proof
from ontokit.reasoning.proofs.search import Prover


def explain(view: View, subject: str, predicate: str, value: str | None) -> Proof:
    """Prove a statement, whether or not the graph is closed, or else that two mentions are one."""
    statement = None if value is None else statement_of(view, subject, predicate, value)
    if not statement or (view.grouped and statement.predicate == OK.mentionOf):
        from ontokit.graph.derived.occurrences.explanation import Explanation

        if value is None:
            return Explanation(view).of_pair(subject, predicate)
        return Explanation(view).of_membership(subject, value)
    assert statement
    prover = partial(proof_of, view, inference := Inference(view))
    try:
        proof = with_evidence(view, statement, prover) if view.correlated else prover(statement)
    except ReasoningError as error:
        spelt = " ".join(spell(term, view.prefixes) for term in statement)
        slip = next(unknown_names([bare(spelt)], view), None)
        cause = slip or str(error).replace(str(statement), spelt)
        if isinstance(error, NoProof) and not slip and (aside := inference.unused(halves=True)):
            cause = cause.replace(
                "does not follow from the axioms",
                "the OWL 2 RL rules cannot prove it, but it may follow from axioms outside that "
                f"profile, which were left aside ({'; '.join(map(str, aside))})",
            )
        raise ReasoningError(cause) from None
    return proof.with_prefixes(view.prefixes)


def statement_of(view: View, subject: str, predicate: str, value: str) -> Triple:
    """The triple of three terms as they are typed."""
    return Triple(
        _resource(subject, view), _resource(predicate, view), parse_term(value, view.prefixes)
    )


def proof_of(view: View, inference: Inference, statement: Triple) -> Proof:
    """A proof by the axioms, with no regard to learned links."""
    subject, kind = statement.subject, statement.object
    prove = prover_for(view, inference, statement).prove
    try:
        return prove(statement)
    except NoProof:
        defined = {NamedNode(each.iri) for each in view.ontology.defined}
        if statement.predicate != OK.instanceOf or kind not in defined:
            raise
    membership = prove(Triple(subject, RDF.type, kind))
    claim = subject, OK.instanceOf, kind
    return Proof(claim, "defined type", (membership,), expressions=membership.expressions)


def prover_for(view: View, inference: Inference, *statements: Triple) -> Prover:
    """A prover that has all the triples which a proof of one of `statements` may need."""
    premises = inference.premises
    named = map(owner, OWNED.findall(" ".join(map(str, statements)).encode()))
    entries = view.entries_of([*named, *(entry.id for entry in premises.linked)])
    referents = _referents(view, premises, statements)
    store = Store()
    store.extend(quads([*view.shared, *referents, *premises.seeds, view.stated(entries)]))

    def source(triple: Triple) -> str | None:
        line = f"{triple} .\n".encode()
        if line in premises.seeds:
            return "the ontology's class tree"
        if line in referents:
            return "the entities and places of the documents' events"
        entry = view.entries.get(subject_owner(line) or "")
        # The store rewrites numbers, so a literal need not be spelt as it was stated.
        spelt = f"{triple.subject} {triple.predicate} " if type(triple.object) is Literal else ""
        if entry and (spelt.encode() or line) in view.stated([entry]):
            return _sentences(view, entry, triple)
        files = (each for each in view.snapshot.statements if line in each.path.read_bytes())
        return next((f"loaded from {each.source}" for each in files), None)

    return Prover(store.quads_for_pattern, inference.axioms, source)


def _referents(view: View, premises: Premises, statements: Sequence[Triple]) -> set[bytes]:
    """The triples of entities and places that some proofs may need. Most need none."""
    subjects = [f"{statement.subject} ".encode() for statement in statements]
    if all(map(OWNED.match, subjects)) and not (premises.linked or premises.needs_context):
        return set()
    referents = set(premises.linked_referents)
    if any(x.startswith(REFERENTS) for x in subjects) or OK.Entity in (
        x.object for x in statements
    ):
        referents.update(line for line in view.referents.lines if line.startswith(tuple(subjects)))
        referents.update(view.referents.places)
    return referents


def _resource(text: str, view: View) -> NamedNode:
    term = parse_term(text, view.prefixes)
    if not isinstance(term, NamedNode):
        raise QueryError(
            f"{text!r} is not an IRI: write it in full, or with one of {': '.join(view.prefixes)}:"
        )
    return term


def _sentences(view: View, entry: Entry, triple: Triple) -> str:
    [(document, _)] = view.documents([entry])
    ends = (triple.subject, triple.object)
    name = escaped(document.id)

    def is_about(event: Event) -> bool:
        arguments = (span_iri(ARGUMENT, name, x.start, x.end) for x in event.arguments or ())
        return any(NamedNode(iri) in ends for iri in (mention_iri(document.id, event), *arguments))

    events = filter(is_about, document.events)
    spans = sorted({event.sentence or (event.start, event.end) for event in events})
    quoted = (f'"{" ".join(document.text[start:end].split())}"' for start, end in spans)
    return f"document {document.id}" + (f": {' ... '.join(quoted)}" if spans else "")
