"""Results kept from one validation to the next."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ontokit.atomic import replacing
from ontokit.graph.journal import digest, encode
from ontokit.graph.view import View

# How many different sets of shapes and axioms keep their results.
_KEPT = 8


class Memo:
    """Values by key, in a file named after everything that they all depend on."""

    def __init__(self, view: View, *premises: object) -> None:
        # New code may write other triples or find other faults.
        sources = sorted(Path(__file__).parents[2].rglob("*.py"))
        code = digest(b"".join(path.read_bytes() for path in sources))
        name = digest(encode([code, view.prefixes, *premises]))
        self._path = view.folder.cache / "validation" / f"{name}.json"
        self.old: dict[str, Any] = {}
        self.new: dict[str, Any] = {}
        with suppress(OSError, ValueError):
            self.old = json.loads(self._path.read_bytes())

    def save(self) -> None:
        """Keep `new` in place of `old`, if the folder can be written."""
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as stream:
                stream.write(encode(self.new))
            files = sorted(self._path.parent.glob("[!.]*"), key=lambda path: path.stat().st_mtime)
            for path in files[:-_KEPT]:
                path.unlink()
