"""Reads what tells one stored graph or model from another: its format, and its bytes to hash."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_TEXT = (".json", ".jsonl", ".nt", ".py", ".txt")


@contextmanager
def versioned_json(path: Path, newest: int, error: type[Exception]) -> Iterator[dict[str, Any]]:
    """The file's fields. An unknown format is an `error`, as are fields that fail in the block."""
    try:
        fields = json.loads(path.read_bytes())
        if (found := fields["format"]) not in range(1, newest + 1):
            raise error(f"{path} has format {found}; this ontokit reads up to format {newest}")
        yield fields
    except (ValueError, KeyError, TypeError) as cause:
        raise error(f"{path} is damaged: {cause}") from None


def portable_bytes(path: Path) -> bytes:
    """A file's content, for a hash: the same whether git or Windows gave its lines LF or CRLF."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix in _TEXT else content
