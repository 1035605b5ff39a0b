"""Public corpora with their arguments renamed to the general roles, as their own notes map them."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ontokit.corpus import Argument, Document, Event, read_corpus
from ontokit.corpus.records import AGENT, PATIENT, PLACE

_AUXILIARY = r"(?:do|does|did|is|was|has|had|will|wo|would|can|ca|could|might|should)(?:n't|'t)?"
_ASKS_FOR_OBJECT = re.compile(rf"\w+ {_AUXILIARY} some(?:one|thing) ")
_FORMS_OF_BE = {"is", "isn't", "was", "wasn't", "be", "been", "being"}
_LEADING = re.compile(r"(?:(?:in|on|at|by|of|to|from|for|with|into|across|throughout) )+", re.I)
_REST_OF_NAME = re.compile(r"(?: [A-Z][\w.'-]*)*")


def _table(agents: str, patients: str, places: str = "") -> Callable[[str], str | None]:
    lists = {AGENT: agents, PATIENT: patients, PLACE: places}
    return {name: role for role, names in lists.items() for name in names.split()}.get


def _of_question(question: str) -> str | None:
    first, *words = question.rstrip("?").split()
    if first == "Where":
        return PLACE
    if first not in ("Who", "What"):
        return None
    if asked := _ASKS_FOR_OBJECT.match(question):
        verb = question[asked.end() : -1].split()
        return PATIENT if len([w for w in verb if w not in {"not", "have", "be"}]) == 1 else None
    verb = next((word for word in words[1:] if word not in {"not", "have", *_FORMS_OF_BE}), "")
    is_passive = not _FORMS_OF_BE.isdisjoint(words) and not verb.endswith("ing")
    return PATIENT if is_passive else AGENT


_ROLES = {
    "propbank-ewt": _table("ARG0", "ARG1", "ARGM-LOC"),
    "meantime-roles": _table("Arg0", "Arg1", "Argm-LOC"),
    "qanom": _of_question,
    "qasrl": _of_question,
    "geneva-roles": _table(
        "Agent Speaker Communicator Cognizer Helper Supplier Producer Creator Buyer Traveler "
        "Self_mover Assailant Killer Destroyer Signatory",
        "Patient Victim Affected Theme Goods Product Created_entity",
        "Place Location",
    ),
    "wikievents-roles": _table(
        "Attacker Killer Injurer Communicator Perpetrator Jailer Transporter Giver Investigator "
        "Prosecutor JudgeCourt Demonstrator Damager Destroyer",
        "Victim Target Defendant Detainee Artifact PassengerArtifact Patient",
        "Place",
    ),
    "m2e2": _table("Agent Attacker Giver Entity", "Victim Target Person Artifact", "Place"),
}


def read(data: Path, corpus: str, split: str) -> list[Document]:
    """The documents, with only their agents, patients and places."""
    role_of = _ROLES[corpus]

    def renamed(event: Event) -> Event:
        named = ((role_of(each.role), each) for each in event.arguments or ())
        return replace(event, arguments=tuple(replace(a, role=role) for role, a in named if role))

    documents = read_corpus(data / corpus / f"{split}.jsonl.gz")
    return [replace(each, events=tuple(map(renamed, each.events))) for each in documents]


def shortened(document: Document) -> Document:
    """With spans more like ours: no preposition in front, and nothing after the head, if known."""

    def short(argument: Argument) -> Argument:
        start, end, text = argument.start, argument.end, document.text
        if (head := (argument.extra or {}).get("head")) and start < head[1] <= end:
            end = _REST_OF_NAME.match(text, head[1], end).end()
        if leading := _LEADING.match(text, start, end):
            start = leading.end()
        return Argument(argument.role, start, end, text[start:end])

    events = (
        replace(event, arguments=tuple(map(short, event.arguments)))
        for event in document.events
        if not (event.type or "").startswith("be.")  # PropBank counts it, but it is no event.
    )
    return replace(document, events=tuple(events))
