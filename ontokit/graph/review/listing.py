"""A graph's decisions: those in force, and those that have lapsed."""

from collections.abc import Iterable
from operator import attrgetter

from ontokit.graph.store.decisions import Decision, in_force, lapsed
from ontokit.graph.store.journal import read_documents
from ontokit.graph.store.snapshot import Entry
from ontokit.graph.view import View


def decisions(view: View) -> list[Decision]:
    """The decisions in force, oldest first."""
    found = (in_force(*each).values() for each in _with_texts(view.entries.values()))
    return _oldest_first(found)


def lapsed_decisions(view: View, entries: Iterable[Entry]) -> list[Decision]:
    """The decisions on some documents whose sentence the text no longer has, oldest first."""
    files = view.snapshot.decided_in
    # A document that was written before its first decision has not changed since.
    rewritten = (x for x in entries if x.decisions and files[x.id][0].name < x.batch.path.name)
    return _oldest_first(lapsed(*each) for each in _with_texts(rewritten))


def _with_texts(entries: Iterable[Entry]) -> Iterable[tuple[Iterable[Decision], str]]:
    decided = [entry for entry in entries if entry.decisions]
    texts = (document.text for document, _ in read_documents(decided))
    return zip((entry.decisions for entry in decided), texts, strict=True)


def _oldest_first(groups: Iterable[Iterable[Decision]]) -> list[Decision]:
    return sorted((each for group in groups for each in group), key=attrgetter("time"))
