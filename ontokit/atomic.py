"""Writes a file whole or not at all, and clears away what a killed write left."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ontokit.errors import GraphError

if sys.platform != "win32":
    import fcntl


@contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """A stream that takes the place of the file at `path` once it is complete."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise GraphError(f"cannot write {path}: there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        raise GraphError(f"cannot write {path}: it is not a regular file")
    remove_abandoned(_drafts_beside(target))
    draft, stream = _new_draft(target)
    try:
        with stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
            if sys.platform == "win32":
                stream.close()  # Windows cannot rename an open file. Elsewhere it stays locked.
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, *parts: bytes) -> None:
    """Write a file of our own whole or not at all, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as stream:
        stream.writelines(parts)


def remove_abandoned(drafts: Iterable[Path]) -> None:
    """Delete those of the `.part` files that no live process is writing."""
    for draft in drafts:
        with suppress(OSError):
            if sys.platform == "win32":
                draft.unlink()  # Windows refuses while the file is open.
            elif draft.is_file():
                with draft.open("rb") as stream:
                    fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
                    draft.unlink()


def _drafts_beside(target: Path) -> Iterator[Path]:
    """Only files that are surely ours: they have our mark, or the target's name."""
    ours = re.compile(rf"\.(.*\.ontokit|{re.escape(target.name[:50])})\.[0-9a-f]{{8}}\.part")
    return (path for path in target.parent.glob(".*.part") if ours.fullmatch(path.name))


def _new_draft(target: Path) -> tuple[Path, BinaryIO]:
    """An open file with a lock that shows its writer to be alive."""
    while True:
        draft = target.with_name(f".{target.name[:50]}.ontokit.{os.urandom(4).hex()}.part")
        stream = draft.open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # Where a file system has no locks, no draft is ever deleted.
                fcntl.flock(stream, fcntl.LOCK_EX)
        if draft.exists():  # Another process may have deleted it just before it was locked.
            return draft, stream
        stream.close()
