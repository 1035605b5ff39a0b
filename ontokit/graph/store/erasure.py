"""Takes what was removed or replaced off the disk. After a crash the next writer finishes this."""

from contextlib import suppress

from ontokit.atomic import remove_abandoned
from ontokit.graph.rdf.iris import LOCAL, REFERENTS
from ontokit.graph.sparql.index import drop_index, sole_use_of_index
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.snapshot import Snapshot


def erase(folder: Folder, snapshot: Snapshot) -> None:
    """Empty the journal's outdated records, and drop the caches that may quote them."""
    # What a killed process was writing may quote anything.
    for part in (folder.journal.path, folder.path / "ontology", folder.cache):
        remove_abandoned(part.rglob(".*.part"))
    if not snapshot.outdated:
        return
    with folder.lock("export", "an export to finish with"), sole_use_of_index(folder):
        # Caches go first, since only the journal remembers that there is something to erase.
        if snapshot.text_gone:
            _drop_caches(folder)
        for path in sorted(snapshot.outdated, reverse=True):
            folder.journal.empty_outdated(path, snapshot)
    snapshot.outdated, snapshot.text_gone = set(), False


def _drop_caches(folder: Folder) -> None:
    # Oxigraph keeps every string that it has ever stored, so the whole index has to go.
    drop_index(folder)
    for path in folder.cache.rglob("[!.]*"):
        with suppress(FileNotFoundError):  # A reader may delete an outdated file meanwhile.
            if path.is_file() and (path.parent.name != "inferred" or _may_quote(path.read_bytes())):
                path.unlink()


def _may_quote(inferred: bytes) -> bool:
    """Most inferred triples are three IRIs that tell nothing of a text."""
    return any(sign in inferred for sign in (b'"', LOCAL.encode(), *REFERENTS))
