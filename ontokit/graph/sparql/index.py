"""The SPARQL index: a cache of a view in Oxigraph, brought up to date before each use."""

import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from uuid import uuid4

from pyoxigraph import Store

from ontokit.errors import GraphError
from ontokit.graph.derived.cache import cache_key, read_cache, write_cache
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.locks import hold, would_wait
from ontokit.graph.view import View

# A larger file is read again only if its size or time has changed. RocksDB checks each block too.
_ALWAYS_CHECKED = 2**18


@dataclass(frozen=True)
class _IndexManifest:
    """Says what the index was made from. It is on disk only while the index is whole."""

    code: str
    store: str
    files: list[str]
    ontology: str
    wording: str
    axioms: str | None
    correlated: bool
    grouped_after: int | None
    # The size, time of change and checksum of each of the index's own files.
    stamps: dict[str, list[int]]

    def holds(self, view: View) -> bool:
        derived = self.axioms is not None, self.correlated, self.grouped_after
        return view.version == (self.files, self.ontology, *derived)


@contextmanager
def open_index(
    view: View, will_do: Callable[[list[str]], bool] = lambda _: False
) -> Iterator[Store]:
    """The index, at least as recent as `view` unless `will_do` accepts the files that it holds.

    Writers wait for the block, so it must not wait for the user's code or output.
    """
    folder, updated = view.folder, False
    home, waiting_for = folder.cache / "index", f"another process to index {folder.path}"
    while True:
        # Oxigraph reports corruption to a reader that opens a store while it is being written.
        with hold(_locks(folder) / "index", waiting_for, shared=True):
            # A writer may never pause: one update is enough, however old it is by now.
            found = _open(home)
            if found and (updated or found[0].holds(view) or will_do(found[0].files)):
                with _noticing_corruption(home):
                    yield found[1]
                return
            if updated and not found and _manifest(home):
                raise GraphError(f"the index cannot be read: delete {folder.cache} and try again")
            del found  # Windows cannot delete an open store.
        with sole_use_of_index(folder):
            if not folder.writable and not home.exists():
                _copy(folder.path / "cache" / "index", home)
            _update(home, View(folder))
        updated = True


@contextmanager
def sole_use_of_index(folder: Folder) -> Iterator[None]:
    """Wait until no query reads the index, letting those in progress know that someone waits."""
    with (
        hold(_locks(folder) / "queue", f"a query in {folder.path}", shared=True),
        hold(_locks(folder) / "index", f"queries to finish with {folder.path}"),
    ):
        yield


def index_is_wanted(folder: Folder) -> bool:
    """Whether anyone waits for sole use of the index."""
    return would_wait(_locks(folder) / "queue")


def drop_index(folder: Folder) -> None:
    """Delete the index, which the caller has sole use of."""
    home = folder.cache / "index"
    (home / "state.json").unlink(missing_ok=True)
    shutil.rmtree(home, ignore_errors=True)


def _locks(folder: Folder) -> Path:
    """Several threads may share the temporary index of a read-only graph."""
    return (folder.path if folder.writable else folder.cache) / "locks"


@contextmanager
def _noticing_corruption(home: Path) -> Iterator[None]:
    """A failing disk changes a file's bytes and not its time, which only a read can show."""
    try:
        yield
    except (OSError, RuntimeError) as error:
        if not str(error).startswith("Corruption"):
            raise
        (home / "state.json").unlink(missing_ok=True)
        raise GraphError(f"{home} is damaged; run the query again, which rebuilds it") from None


def _manifest(home: Path) -> _IndexManifest | None:
    """What the index holds, if this code made it."""
    fields = json.loads(read_cache(home / "state.json") or "{}")
    return _IndexManifest(**fields) if fields.get("code") == cache_key() else None


def _open(home: Path) -> tuple[_IndexManifest, Store] | None:
    # However a cache is broken, the cure is to build it again.
    with suppress(OSError, RuntimeError):
        state = _manifest(home)
        if state and all(_is_whole(home / name, *stamp) for name, stamp in state.stamps.items()):
            return state, Store.read_only(str(home / state.store))
    return None


def _is_whole(path: Path, size: int, changed: int, checksum: int) -> bool:
    """RocksDB takes a cut MANIFEST for the trace of a crash, and opens a smaller store."""
    found = path.stat()
    if size > _ALWAYS_CHECKED and (found.st_size, found.st_mtime_ns) == (size, changed):
        return True
    if (found.st_size, _checksum(path)) != (size, checksum):
        return False
    if found.st_mtime_ns != changed:
        with suppress(OSError):  # So that a copy of a graph is read through only once.
            os.utime(path, ns=(changed, changed))
    return True


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _stamps(home: Path, store: str, known: dict[str, list[int]]) -> Iterator[tuple[str, list[int]]]:
    for path in (home / "shared.nt", home / "occurrences.json", *(home / store).iterdir()):
        name, found = path.relative_to(home).as_posix(), path.stat()
        if path.suffix == ".sst" and name in known:  # RocksDB never changes such a file.
            yield name, known[name]
        elif not path.name.startswith(("LOG", "LOCK")):
            yield name, [found.st_size, found.st_mtime_ns, _checksum(path)]


def _copy(source: Path, home: Path) -> None:
    """Start from a read-only graph's own index. A change meanwhile will fail its checksums."""
    with suppress(OSError):
        if state := _manifest(source):
            (home / state.store).mkdir(parents=True)
            for name in (*state.stamps, "state.json"):
                shutil.copyfile(source / name, home / name)


def _update(home: Path, view: View) -> None:
    from ontokit.graph.sparql.indexing import NOTHING, Indexed, IndexUpdate

    old = (_open(home) or [None])[0]
    if old and old.holds(view):
        return
    target = IndexUpdate(view)  # A closure that is refused leaves the index as it was.
    held, name, known = NOTHING, uuid4().hex, {}
    is_earlier = old and (old.files, old.wording) == (view.files[: len(old.files)], view.wording)
    if old and is_earlier and old.axioms in (None, target.axioms):
        contents = Indexed(
            documents=view.folder.journal.snapshot(old.files).documents,
            shared=frozenset((home / "shared.nt").read_bytes().splitlines(True)),
            closed=old.axioms is not None,
            occurrences=json.loads((home / "occurrences.json").read_bytes()),
        )
        if target.is_near(contents):
            held, name, known = contents, old.store, old.stamps

    (home / "state.json").unlink(missing_ok=True)
    if held is NOTHING:
        drop_index(view.folder)
        home.mkdir(parents=True, exist_ok=True)
    # The store is closed when this returns, so its files no longer change.
    target.apply(Store(home / name), held)
    (home / "shared.nt").write_bytes(b"".join(target.shared))
    (home / "occurrences.json").write_text(json.dumps(target.occurrences.digests))
    premises = view.files, view.ontology.digest, view.wording
    derived = target.axioms, view.correlated, view.grouped_after
    state = _IndexManifest(cache_key(), name, *premises, *derived, dict(_stamps(home, name, known)))
    write_cache(home / "state.json", json.dumps(asdict(state)).encode())
