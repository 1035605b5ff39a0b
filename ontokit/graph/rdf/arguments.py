"""A document's arguments as RDF: one node for each span, whichever events it belongs to."""

from collections.abc import Iterator, Mapping

from ontokit.corpus import Argument, Document, Event, Span
from ontokit.corpus.mentions import highest
from ontokit.graph.rdf.iris import ARGUMENT, DOCUMENT, LOCAL, escaped, span_iri
from ontokit.graph.rdf.lines import CONFIDENCE, DOUBLE, INTEGER, A, literal, scored, span_lines
from ontokit.graph.rdf.referents import entity_iri
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import OK, RDFS

_ARGUMENT, _COUNT, _NAMES = map(str, (OK.Argument, OK.count, OK.entity))
_ENTITY, _LABEL, _KIND = map(str, (OK.Entity, RDFS.label, OK.kind))

# An event, the IRI of one of its roles, and what fills that role.
Use = tuple[Event, str, Argument]


def uses_by_span(
    document: Document, types: Mapping[str, str], ontology: Ontology
) -> dict[Span, list[Use]]:
    """The roles that each span has in the graph, given the IRIs of the events' `types`."""
    uses: dict[Span, list[Use]] = {}
    narrowest = ontology.roles.narrowest
    for event in document.events:
        for argument in event.arguments or ():
            if role := narrowest(argument.role, types.get(event.type or "")):
                span = argument.start, argument.end
                uses.setdefault(span, []).append((event, role.iri, argument))
    return uses


def named_by(
    uses: list[Use], document: Document, ontology: Ontology
) -> tuple[str, Argument] | None:
    """The IRI of the entity that a span names, and the argument that says so."""
    for _, _, argument in uses:
        if iri := entity_iri(argument, document.id, ontology.individuals):
            return iri, argument
    return None


def argument_lines(
    document: Document, mentions: Mapping[str, str], types: Mapping[str, str], ontology: Ontology
) -> Iterator[str]:
    """The arguments, and their roles. `mentions` has the node of each event's id."""
    name = escaped(document.id)
    context = f"<{DOCUMENT}{name}>"
    described: set[str] = set()
    for span, uses in uses_by_span(document, types, ontology).items():
        node = f"<{span_iri(ARGUMENT, name, *span)}>"
        yield from span_lines(node, _ARGUMENT, span, document.text, context)
        yield from _role_lines(node, uses, mentions)
        for _, _, argument in uses:
            if argument.count is not None:
                yield f'{node} {_COUNT} "{argument.count}"^^{INTEGER} .\n'
                break
        if named := named_by(uses, document, ontology):
            entity, argument = named
            yield f"{node} {_NAMES} <{entity}> .\n"
            if entity.startswith(LOCAL) and entity not in described:
                described.add(entity)
                yield from entity_lines(entity, argument.entity, argument.kind)


def entity_lines(iri: str, name: str | None, kind: str | None) -> Iterator[str]:
    """What the graph states about an entity."""
    yield f"<{iri}> {A} {_ENTITY} .\n"
    if name:
        yield f"<{iri}> {_LABEL} {literal(name)} .\n"
    if kind:
        yield f"<{iri}> {_KIND} {literal(kind)} .\n"


def _role_lines(node: str, uses: list[Use], mentions: Mapping[str, str]) -> Iterator[str]:
    """The node has the highest confidence. Only a role with another needs five more triples."""
    roles = highest([((mentions[e.id], role), each.confidence) for e, role, each in uses])
    scores = [score for score in roles.values() if score is not None]
    # A role that was labelled must not seem to have the confidence of one that was guessed.
    best = max(scores) if len(scores) == len(roles) else None
    if best is not None:
        yield f'{node} {CONFIDENCE} "{best}"^^{DOUBLE} .\n'
    for (mention, role), score in roles.items():
        yield from scored(mention, f"<{role}>", node, None if score == best else score)
