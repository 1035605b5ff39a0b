"""The ids that a run has met, kept on disk so that memory does not grow with the corpus."""

import sqlite3
from typing import cast

from ontokit.errors import CorpusError


class Seen:
    """Each id, with a hash of its document and the place that it came from."""

    def __init__(self) -> None:
        # With no name, SQLite keeps a few pages in memory and the rest in a file that it deletes.
        self._table = sqlite3.connect("", check_same_thread=False)
        self._table.execute("CREATE TABLE seen (id PRIMARY KEY, content, place) WITHOUT ROWID")

    def earlier(self, name: str, content: int, place: str) -> tuple[int, str] | None:
        """What came under `name` before. If nothing did, `content` and `place` are noted."""
        try:
            insert = "INSERT OR IGNORE INTO seen VALUES (?, ?, ?)"
            if self._table.execute(insert, (name, content, place)).rowcount:
                return None
            found = self._table.execute("SELECT content, place FROM seen WHERE id = ?", (name,))
            return cast(tuple[int, str], found.fetchone())
        except sqlite3.Error as error:
            raise CorpusError(f"cannot keep a temporary list of ids: {error}") from None

    def close(self) -> None:
        """Delete the list."""
        self._table.close()
