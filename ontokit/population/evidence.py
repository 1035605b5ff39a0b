"""What the model has to go on for each class of an ontology."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ontokit.corpus import Source
from ontokit.graph import EventGraph
from ontokit.model.folder import Model
from ontokit.ontology import EventType, Ontology
from ontokit.ontology.display import counted, printable
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.population.choices import Choices
from ontokit.population.known_types import served
from ontokit.population.known_types.catalogue import Catalogue
from ontokit.population.known_types.lending import Loan, loans
from ontokit.population.new_types.descriptions import Description, describe, is_code
from ontokit.population.new_types.examples import read_examples
from ontokit.population.stored_examples import with_stored_examples

Status = Literal["known", "new", "nothing to go on", "only groups others", "defined by axioms"]


@dataclass(frozen=True)
class Evidence:
    """How a class is found. Of a known one, the last five fields hold only what it adds."""

    name: str
    iri: str
    status: Status
    known_by: Literal["IRI", "mapping", "name"] | None = None
    heads: tuple[str, ...] = ()  # The known types whose events it takes.
    broader: tuple[str, ...] = ()  # The known types that have its events among others.
    label: str = ""
    definition: str = ""
    seeds: tuple[str, ...] = ()
    examples: int = 0  # Sentences in the ontology.
    labelled: int = 0  # Triggers in the records.

    def __str__(self) -> str:
        told = [
            "label" if self.label else "",
            "definition" if self.definition else "",
            counted(len(self.seeds), "seed") if self.seeds else "",
            counted(self.examples, "example") if self.examples else "",
            counted(self.labelled, "labelled trigger") if self.labelled else "",
        ]
        parts = [
            f"known by {self.known_by} as {', '.join(self.heads)}" if self.heads else self.status,
            ", ".join(filter(None, told)),
            f"under {', '.join(self.broader)}" if self.broader else "",
        ]
        return f"{self.name}: {'; '.join(filter(None, parts))}"


def evidence(
    ontology: Ontology | str | Path | None = None,
    model: str | Path | None = None,
    *,
    examples: Source | None = None,
    graph: EventGraph | str | Path | None = None,
) -> list[Evidence]:
    """For each type and defined type, what a `Populator` with these arguments would go on.

    It reads no corpus. Only a doubtful namesake or close match makes it run a network.
    """
    choices = Choices.given(ontology, model, examples)
    if graph:
        choices = choices.completed(graph if isinstance(graph, EventGraph) else EventGraph(graph))
    chosen = Model(choices.model)
    ontology = choices.ontology or chosen.default_ontology()
    examples = with_stored_examples(chosen, ontology, choices.examples)
    catalogue, chosen = Catalogue(chosen), served(chosen, ontology)
    lent = loans(catalogue, ontology)
    known = chosen.config.columns_of(each.name for each in ontology.types)
    records = read_examples(examples, ontology) if examples else []
    told = {each.name: each for each in describe(ontology, chosen, known, records)}
    counts = Counter(event.type for record in records for event in record.events)
    found = [
        _of_type(
            each, lent.get(each.name, Loan()), told.get(each.name), counts[each.name], catalogue
        )
        for each in ontology.types
    ]
    return found + [Evidence(each.name, each.iri, "defined by axioms") for each in ontology.defined]


def as_lines(classes: Sequence[Evidence]) -> Iterator[str]:
    """The counts, and a line for each class but the built-in ones that are known as they are."""
    counts = Counter(each.status for each in classes)
    yield "classes: " + ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
    for each in classes:
        added = each.seeds or each.examples or each.labelled
        if added or not (each.heads and each.iri.startswith(BUILT_IN)):
            yield printable(f"  {each}")


def _of_type(
    type: EventType, loan: Loan, told: Description | None, labelled: int, catalogue: Catalogue
) -> Evidence:
    if not (loan.heads or told):
        return Evidence(type.name, type.iri, "only groups others")
    told = told or Description(type.name)
    label = "" if loan.heads or is_code(told.label) else told.label
    said = label or told.definition or told.seeds or told.examples or labelled
    return Evidence(
        name=type.name,
        iri=type.iri,
        status="known" if loan.heads else "new" if said else "nothing to go on",
        known_by=loan.by if loan.heads else None,
        heads=tuple(map(catalogue.title, loan.heads)),
        broader=() if loan.heads else tuple(map(catalogue.title, loan.broader)),
        label=label,
        definition="" if loan.heads else told.definition,
        seeds=told.seeds,
        examples=len(told.examples),
        labelled=labelled,
    )
