"""Records a user's merges and splits of occurrences."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from ontokit.errors import GraphError, StaleError
from ontokit.graph.derived.occurrences.constraints import Regrouping, pins, regroupings
from ontokit.graph.derived.occurrences.lookup import mention_named, occurrence_named
from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.rdf.iris import owner
from ontokit.graph.store.regroupings import Pin
from ontokit.graph.view import View


def check(view: View, names: Iterable[str | Occurrence], seen: Collection[str] | None) -> None:
    """Refuse a decision on some occurrences unless their mentions are those that were `seen`."""
    if seen is None:
        return
    with suppress(GraphError):  # One of them has gone.
        now = {mention for name in names for mention in occurrence_named(view, name).mentions}
        if now == {mention_named(view, each) for each in seen}:
            return
    raise StaleError("nothing was decided: these mentions have been regrouped or changed since")


def merge(view: View, names: Sequence[str | Occurrence]) -> str:
    """Make some occurrences one, each given by its IRI or by a mention's. Returns a mention."""
    if len(names) < 2:
        raise GraphError("a merge needs two or more occurrences, or a mention of each")
    mentions = {mention for name in names for mention in occurrence_named(view, name).mentions}
    _record(view, "merged", [mentions])
    return min(mentions)


def split(view: View, names: Sequence[str]) -> str:
    """Take some mentions out of their occurrence, to be one of their own. Returns one of them."""
    moved = {mention_named(view, name) for name in names}
    if len({view.occurrences.of[mention].iri for mention in moved}) != 1:
        raise GraphError("a split needs one or more mentions, all of one occurrence")
    if not (rest := set(view.occurrences.of[min(moved)].mentions) - moved):
        raise GraphError("the occurrence has no other mention, so there is nothing to split from")
    _record(view, "split", [moved, rest])
    return min(moved)


def undo(view: View, name: str | Occurrence) -> Regrouping:
    """Take back the last merge or split that names any mention of an occurrence."""
    mentions = set(occurrence_named(view, name).mentions)
    for each in reversed(regroupings(view)):
        if any(mentions.intersection(part) for part in each.parts):
            view.folder.journal.append(view.snapshot.copy(), {"undo_regrouping": each.number})
            return each
    raise GraphError("there is no merge or split of this occurrence to undo")


def _record(view: View, verdict: str, parts: Sequence[Collection[str]]) -> None:
    known: dict[str, Pin] = {}
    ids = (owner(f"<{mention}>".encode()) for part in parts for mention in part)
    for document, _ in view.documents(view.entries_of(ids)):
        known |= pins(document)
    record = {
        "verdict": verdict,
        "parts": [[known[mention] for mention in sorted(part)] for part in parts],
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
    }
    view.folder.journal.append(view.snapshot.copy(), {"regrouping": record})
