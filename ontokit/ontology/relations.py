"""Which of an ontology's properties can link two mentions."""

from ontokit.ontology.index import Index, reach
from ontokit.ontology.vocabulary import OK, OWL, RDFS, local_name

_KINDS = (OWL.ObjectProperty, OWL.TransitiveProperty, OWL.SymmetricProperty)


def find_relations(index: Index, core_terms: set[str], event_classes: set[str]) -> dict[str, str]:
    """IRIs by name. `ok:links` decides where it is given, and else the domain and range do."""
    fitting = event_classes | {OK.EventMention.value, OWL.Thing.value, RDFS.Resource.value}
    inverses = index.both_ways(OWL.inverseOf)
    equivalents = index.both_ways(OWL.equivalentProperty)
    marked = index.subjects(OK.links, OK.EventMention)
    declared = index.instances(*_KINDS)

    def implied(iri: str) -> set[str]:
        return index.links(iri, RDFS.subPropertyOf) | inverses[iri] | equivalents[iri]

    def allows_events(iri: str) -> bool:
        if iri in marked or index.links(iri, OK.links):
            return iri in marked
        return all(
            index.links(iri, end) <= fitting
            and not ((union := index.operands(iri, end, OWL.unionOf)) and union.isdisjoint(fitting))
            for end in (RDFS.domain, RDFS.range)
        )

    def links_mentions(iri: str) -> bool:
        family = reach([iri], implied)
        is_link = not iri.startswith(OWL.iri) and not family.isdisjoint(declared)
        return is_link and all(map(allows_events, family))

    candidates = {*declared, *index.subjects(RDFS.subPropertyOf), *inverses, *equivalents}
    found = marked | set(filter(links_mentions, candidates - core_terms))
    relations: dict[str, str] = {}
    # Core's relations keep their names; a later namesake goes by its whole IRI.
    for iri in sorted(found, key=lambda iri: (iri not in core_terms, iri)):
        relations[iri if local_name(iri) in relations else local_name(iri)] = iri
    return relations
