"""A record may name a role narrowly, as `attacker`. Tables and scores go by the general role."""

from dataclasses import replace

from ontokit.corpus import Argument, Document, Event
from ontokit.ontology import Ontology


def general_role(name: str, ontology: Ontology) -> str:
    """A role of the user's own gets the ontology's spelling, and an unknown one stays as it is."""
    role = ontology.roles.get(name)
    return (role.general or role.name) if role else name


def with_general_roles(document: Document, ontology: Ontology) -> Document:
    """The document with the `general_role` of each argument."""
    written = {each.role for event in document.events for each in event.arguments or ()}
    names = {name: general_role(name, ontology) for name in written}
    if all(old == new for old, new in names.items()):
        return document

    def renamed(argument: Argument) -> Argument:
        return replace(argument, role=names[argument.role])

    def general(event: Event) -> Event:
        return replace(event, arguments=event.arguments and tuple(map(renamed, event.arguments)))

    return replace(document, events=tuple(map(general, document.events)))
