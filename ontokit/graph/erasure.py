"""Takes what was removed or replaced off the disk. After a crash the next writer finishes this."""

from contextlib import suppress
from pathlib import Path

from ontokit.atomic import remove_abandoned, replacing
from ontokit.graph.folder import Folder
from ontokit.graph.index import drop_index, sole_use_of_index
from ontokit.graph.journal import encode
from ontokit.graph.snapshot import Snapshot, decode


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
            content = _without_outdated(path, snapshot)
            with folder.journal.turn(), replacing(path) as stream:
                stream.write(content)
    snapshot.outdated, snapshot.text_gone = set(), False


def _without_outdated(path: Path, snapshot: Snapshot) -> bytes:
    first, *records = path.read_bytes().splitlines(True)
    header = decode(path, first.removeprefix(b"#"))
    if "batch" not in header:
        return b"#" * first.startswith(b"#") + encode({})
    entries = (snapshot.documents.get(name) for name, *_ in header["documents"])
    kept = {entry.line for entry in entries if entry and entry.batch.path == path}
    header["batch"]["erased"] = [line for line in range(len(records)) if line not in kept]
    return encode(header) + b"".join(x if n in kept else b"\n" for n, x in enumerate(records))


def _drop_caches(folder: Folder) -> None:
    # Oxigraph keeps every string that it has ever stored, so the whole index has to go.
    drop_index(folder)
    for path in folder.cache.rglob("[!.]*"):
        with suppress(FileNotFoundError):  # A reader may delete an outdated file meanwhile.
            # An inferred triple is three names, unless some axiom copies a literal.
            if path.is_file() and (path.parent.name != "inferred" or b'"' in path.read_bytes()):
                path.unlink()
