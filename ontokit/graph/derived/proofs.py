"""Finds the premises of a statement, and says where each came from."""

from functools import partial

from pyoxigraph import NamedNode, Store, Triple

from ontokit.errors import QueryError, ReasoningError
from ontokit.graph.derived.closure import Inference
from ontokit.graph.derived.evidence import with_evidence
from ontokit.graph.rdf.iris import OWNED, REFERENTS, mention_iri, owner, subject_owner
from ontokit.graph.rdf.terms import parse_term
from ontokit.graph.sparql.lint import unknown_names
from ontokit.graph.sparql.queries import bare
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View, quads
from ontokit.ontology.display import spell
from ontokit.ontology.vocabulary import OK
from ontokit.reasoning import Proof, prove


def explain(view: View, subject: str, predicate: str, value: str | None) -> Proof:
    """Prove a statement, whether or not the graph is closed, or else that two mentions are one."""
    statement = None if value is None else statement_of(view, subject, predicate, value)
    if not statement or (view.grouped and statement.predicate == OK.mentionOf):
        from ontokit.graph.derived.occurrences.explanation import Explanation

        if value is None:
            return Explanation(view).of_pair(subject, predicate)
        return Explanation(view).of_membership(subject, value)
    assert statement
    prover = partial(proof_of, view, Inference(view))
    try:
        proof = with_evidence(view, statement, prover) if view.correlated else prover(statement)
    except ReasoningError as error:
        spelt = " ".join(spell(term, view.prefixes) for term in statement)
        slip = next(unknown_names([bare(spelt)], view), None)
        raise ReasoningError(slip or str(error).replace(str(statement), spelt)) from None
    return proof.with_prefixes(view.prefixes)


def statement_of(view: View, subject: str, predicate: str, value: str) -> Triple:
    """The triple of three terms as they are typed."""
    return Triple(
        _resource(subject, view), _resource(predicate, view), parse_term(value, view.prefixes)
    )


def proof_of(view: View, inference: Inference, statement: Triple) -> Proof:
    """A proof by the axioms, with no regard to learned links."""
    named = map(owner, OWNED.findall(str(statement).encode()))
    entries = view.entries_of([*named, *(entry.id for entry in inference.linked)])
    referents = _referents(view, inference, statement)
    premises = Store()
    premises.extend(quads([*view.shared, *referents, *inference.seeds, view.stated(entries)]))

    def source(triple: Triple) -> str | None:
        line = f"{triple} .\n".encode()
        if line in inference.seeds:
            return "the ontology's class tree"
        if line in referents:
            return "the entities and places of the documents' events"
        entry = view.entries.get(subject_owner(line) or "")
        if entry and line in view.stated([entry]):
            return _sentences(view, entry, triple)
        files = (each for each in view.snapshot.statements if line in each.path.read_bytes())
        return next((f"loaded from {each.source}" for each in files), None)

    return prove(statement, premises.quads_for_pattern, inference.axioms, source)


def _referents(view: View, inference: Inference, statement: Triple) -> set[bytes]:
    """The triples of entities and places that a proof may need. Most need none."""
    subject = f"{statement.subject} ".encode()
    if OWNED.match(subject) and not inference.linked:
        return set()
    referents = set(inference.linked_referents)
    if subject.startswith(REFERENTS) or statement.object == OK.Entity:
        referents.update(line for line in view.referents.lines if line.startswith(subject))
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
    events = (e for e in document.events if NamedNode(mention_iri(document.id, e)) in ends)
    spans = sorted({event.sentence or (event.start, event.end) for event in events})
    quoted = (f'"{" ".join(document.text[start:end].split())}"' for start, end in spans)
    return f"document {document.id}" + (f": {' ... '.join(quoted)}" if spans else "")
