"""How far a running writer is ahead of the index. It writes faster than the index can follow."""

from ontokit.graph.store.locks import would_wait
from ontokit.graph.view import CHUNK, View


def backlog(view: View, indexed: list[str]) -> int:
    """The documents written after the files `indexed`, if they are many and more are coming."""
    if indexed != view.files[: len(indexed)] or not is_being_written(view):
        return 0
    later = set(view.files[len(indexed) :])
    sizes = [entry.size for entry in view.entries.values() if entry.batch.path.name in later]
    return len(sizes) if sum(sizes) > CHUNK else 0


def is_being_written(view: View) -> bool:
    """Whether a writer has the graph open at this moment."""
    return would_wait(view.folder.path / "locks" / "writer", shared=True)
