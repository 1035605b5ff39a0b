"""A temporary dictionary on disk, so that memory does not grow with a corpus or a graph."""

import pickle
import sqlite3
from collections.abc import Iterator, MutableMapping
from typing import Any, Self

from ontokit.errors import OntokitError


class DiskDict(MutableMapping[str, Any]):
    """Values by document id, in no particular order, for the length of a `with` block."""

    def __enter__(self) -> Self:
        # With no name, SQLite keeps a few pages in memory and the rest in a file that it deletes.
        self._table = sqlite3.connect("", check_same_thread=False)
        self._table.execute("CREATE TABLE items (key PRIMARY KEY, value) WITHOUT ROWID")
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._table.close()
        if isinstance(error, sqlite3.Error):
            raise OntokitError(f"cannot keep a temporary list of documents: {error}") from None

    def __getitem__(self, key: str) -> Any:
        for (value,) in self._table.execute("SELECT value FROM items WHERE key = ?", [_bytes(key)]):
            return pickle.loads(value)
        raise KeyError(key)

    def __setitem__(self, key: str, value: Any) -> None:
        self._table.execute("REPLACE INTO items VALUES (?, ?)", (_bytes(key), pickle.dumps(value)))

    def add(self, key: str, value: Any) -> Any:
        """Store `value` and return None, unless `key` is taken: then return what it holds."""
        row = _bytes(key), pickle.dumps(value)
        is_new = self._table.execute("INSERT OR IGNORE INTO items VALUES (?, ?)", row).rowcount
        return None if is_new else self[key]

    def __delitem__(self, key: str) -> None:
        if not self._table.execute("DELETE FROM items WHERE key = ?", [_bytes(key)]).rowcount:
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        keys = self._table.execute("SELECT key FROM items")
        return (key.decode(errors="surrogatepass") for (key,) in keys)

    def __len__(self) -> int:
        return int(self._table.execute("SELECT COUNT(*) FROM items").fetchone()[0])


def _bytes(key: str) -> bytes:
    return key.encode("utf-8", "surrogatepass")
