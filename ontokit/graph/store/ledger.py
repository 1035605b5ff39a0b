"""A writer's list of documents, kept on disk so that its memory does not grow with the graph."""

import pickle
import sqlite3
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from operator import attrgetter

from ontokit.errors import GraphError
from ontokit.graph.store.snapshot import Batch, Entry

_fields = attrgetter(*Entry.__slots__[1:])


class Ledger(MutableMapping[str, Entry]):
    """Entries by id, in no particular order."""

    def __init__(self, table: sqlite3.Connection) -> None:
        self._table = table
        self._batches: dict[int, Batch] = {}
        table.execute("CREATE TABLE entries (id PRIMARY KEY, batch, fields) WITHOUT ROWID")

    def __getitem__(self, name: str) -> Entry:
        query = "SELECT batch, fields FROM entries WHERE id = ?"
        for batch, fields in self._table.execute(query, [_key(name)]):
            return Entry(self._batches[batch], *pickle.loads(fields))
        raise KeyError(name)

    def __setitem__(self, name: str, entry: Entry) -> None:
        self._batches[id(entry.batch)] = entry.batch
        row = _key(name), id(entry.batch), pickle.dumps(_fields(entry))
        self._table.execute("REPLACE INTO entries VALUES (?, ?, ?)", row)

    def __delitem__(self, name: str) -> None:
        if not self._table.execute("DELETE FROM entries WHERE id = ?", [_key(name)]).rowcount:
            raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        keys = self._table.execute("SELECT id FROM entries")
        return (key.decode(errors="surrogatepass") for (key,) in keys)

    def __len__(self) -> int:
        return int(self._table.execute("SELECT COUNT(*) FROM entries").fetchone()[0])


@contextmanager
def ledger() -> Iterator[Ledger]:
    """With no name, SQLite keeps a few pages in memory and the rest in a file that it deletes."""
    table = sqlite3.connect("", check_same_thread=False)
    try:
        yield Ledger(table)
    except sqlite3.Error as error:
        raise GraphError(f"cannot keep a temporary list of documents: {error}") from None
    finally:
        table.close()


def _key(name: str) -> bytes:
    return name.encode(errors="surrogatepass")
