"""What a graph holds, from the journal's headers and the reviewed documents alone."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ontokit.graph.review.listing import lapsed_decisions
from ontokit.graph.store.ontology_copy import detects_alike
from ontokit.graph.view import View
from ontokit.ontology import Ontology
from ontokit.ontology.display import printable


def summarise(view: View) -> dict[str, Any]:
    """Counts and origins, as JSON values."""
    entries = view.entries.values()
    statements: Counter[str] = Counter()
    for each in view.snapshot.statements:
        statements[each.file] += each.triples
    read = [entry.batch for entry in entries if entry.batch.model]
    untouched = [entry for entry in entries if not entry.decisions]
    reviewed = list(view.reviewed(entry for entry in entries if entry.decisions))
    is_current = detects_alike(view.folder, view.ontology)
    return {
        "ontology": view.ontology.name,
        "types": len(view.ontology.types),
        "documents": len(entries),
        "events": sum(entry.events for entry in untouched)
        + sum(len(each.events) for each, _, _ in reviewed),
        "relations": sum(entry.relations for entry in untouched)
        + sum(len(each.relations) for each, _, _ in reviewed),
        "closed": view.closed,
        "correlated": view.correlated,
        "occurrences_inferred": view.grouped,
        "decisions": sum(len(decided) for _, _, decided in reviewed),
        "lapsed_decisions": len(lapsed_decisions(view, entries)),
        "documents_by_model": dict(Counter(batch.model for batch in read)),
        "documents_loaded": len(entries) - len(read),
        "documents_read_with_an_older_ontology": sum(not is_current(x.ontology) for x in read),
        "statements_by_file": dict(statements),
        "roles": _roles(view.ontology),
        "unused_axioms": [str(each) for each in view.ontology.unused],
    }


def _roles(ontology: Ontology) -> dict[str, list[str]]:
    """Each general role, and each of the user's own, with the narrower names for it."""
    found: dict[str, list[str]] = {}
    for role in ontology.roles:
        narrower = found.setdefault(role.general or role.name, [])
        if role.general not in (None, role.name) and role.name not in narrower:
            narrower.append(role.name)
    return found


def describe(summary: dict[str, Any]) -> Iterator[str]:
    """A summary as lines to read. After the main counts, whatever is zero is left out."""
    for position, (key, value) in enumerate(summary.items()):
        label = key.replace("_", " ")
        if position > list(summary).index("closed") and not value:
            continue
        if key == "roles":
            value = [f"{name}: {', '.join(x)}" if x else name for name, x in value.items()]
        elif isinstance(value, dict):
            value = [f"{name}: {count}" for name, count in value.items()]
        if isinstance(value, list):
            yield f"{label}:"
            yield from (printable(f"  {each}") for each in value)
        else:
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            yield printable(f"{label}: {shown}")
