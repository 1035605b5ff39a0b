"""A record may name a role narrowly, as `attacker`. Tables and scores go by the general role."""

from dataclasses import replace

from ontokit.corpus import Argument, Document, Event
from ontokit.ontology import Ontology


def with_general_roles(document: Document, ontology: Ontology) -> Document:
    """A role of the user's own gets the ontology's spelling, and an unknown one stays as it is."""
    written = {each.role for event in document.events for each in event.arguments or ()}
    known = {name: role for name in written if (role := ontology.roles.get(name))}
    names = {name: role.general or role.name for name, role in known.items()}
    if all(old == new for old, new in names.items()):
        return document

    def renamed(argument: Argument) -> Argument:
        return replace(argument, role=names.get(argument.role, argument.role))

    def general(event: Event) -> Event:
        return replace(event, arguments=event.arguments and tuple(map(renamed, event.arguments)))

    return replace(document, events=tuple(map(general, document.events)))
