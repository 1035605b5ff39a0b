"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ontokit.errors import GraphError


@contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """A stream that takes the place of the file at `path` once it is complete."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise GraphError(f"cannot write {path}: there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        raise GraphError(f"cannot write {path}: it is not a regular file")
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
