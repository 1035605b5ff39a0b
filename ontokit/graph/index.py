"""The SPARQL index: a cache of a view in Oxigraph, brought up to date before each use."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from uuid import uuid4

import pyoxigraph
from pyoxigraph import Store

from ontokit.atomic import replacing
from ontokit.errors import GraphError
from ontokit.graph.journal import encode
from ontokit.graph.view import View


@dataclass(frozen=True)
class _State:
    """What the index holds. It is on disk only while the index is whole."""

    store: str
    files: list[str]
    ontology: str
    axioms: str | None
    correlated: bool
    oxigraph: str = pyoxigraph.__version__

    def holds(self, view: View) -> bool:
        mine = (self.files, self.ontology, self.axioms is not None, self.correlated)
        return mine == (view.files, view.ontology.digest, view.closed, view.correlated)


@contextmanager
def open_index(
    view: View, will_do: Callable[[list[str]], bool] = lambda _: False
) -> Iterator[Store]:
    """A store that nobody changes meanwhile: no older than `view`, unless its files `will_do`."""
    folder, updated = view.folder, False
    home = folder.cache / "index"
    while True:
        # Oxigraph reports corruption to a reader that opens a store while it is being written.
        with folder.lock("index", "another process to index", shared=True):
            # A writer may never pause: one update is enough, however old it is by now.
            found = _open(home)
            if found and (updated or found[0].holds(view) or will_do(found[0].files)):
                yield found[1]
                return
            if updated and (home / "state.json").exists():
                raise GraphError(f"the index cannot be read: delete {folder.cache} and try again")
        with folder.lock("index", "other queries to finish with"):
            _update(home, View(folder))
        updated = True


def _open(home: Path) -> tuple[_State, Store] | None:
    # However a cache is broken, the cure is to build it again.
    with suppress(OSError, RuntimeError, ValueError, TypeError):
        state = _State(**json.loads((home / "state.json").read_bytes()))
        if state.oxigraph == pyoxigraph.__version__ and (home / "shared.nt").exists():
            return state, Store.read_only(str(home / state.store))
    return None


def _update(home: Path, view: View) -> None:
    from ontokit.graph.indexing import NOTHING, Contents, Target

    old = found[0] if (found := _open(home)) else None
    if old and old.holds(view):
        return
    target = Target(view)  # A closure that is refused leaves the index as it was.
    held, name = NOTHING, uuid4().hex
    if old and old.files == view.files[: len(old.files)] and old.axioms in (None, target.axioms):
        contents = Contents(
            documents=view.folder.journal.snapshot(old.files).documents,
            shared=frozenset((home / "shared.nt").read_bytes().splitlines(True)),
            closed=old.axioms is not None,
        )
        if target.is_near(contents):
            held, name = contents, old.store

    (home / "state.json").unlink(missing_ok=True)
    if held is NOTHING:
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True, exist_ok=True)
    target.apply(Store(home / name), held)
    with replacing(home / "shared.nt") as stream:
        stream.writelines(target.shared)
    state = _State(name, view.files, view.ontology.digest, target.axioms, view.correlated)
    with replacing(home / "state.json") as stream:
        stream.write(encode(asdict(state)))
