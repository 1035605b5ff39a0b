"""Lists the files under a folder, through symbolic links."""

import os
from collections.abc import Iterator
from pathlib import Path

from ontokit.errors import CorpusError

_HIDDEN = (".", "__MACOSX", "~$")  # The last marks a file that is open in Word or Excel.


def walk(root: Path) -> Iterator[Path]:
    """The files at any depth, in order of name, apart from hidden ones and a graph's own.

    A folder is listed once, however many links lead to it, and under its own name if it has one
    in `root`. A link back to a folder above `root` is a loop, and is not followed.
    """
    top = root.resolve()
    listed = set(top.parents)
    for folder, folders, names in os.walk(root, onerror=_unlisted, followlinks=True):
        real = Path(folder).resolve()
        is_alias = _is_visible(real, top) and Path(folder) != root / real.relative_to(top)
        is_graph = "manifest.json" in names and "journal" in folders
        if real in listed or is_alias or is_graph:
            folders.clear()
            continue
        listed.add(real)
        # A browser saves a page's scripts and frames in a folder beside it.
        parts = {f"{Path(name).stem}_files" for name in names if name.endswith((".html", ".htm"))}
        folders[:] = sorted(name for name in set(folders) - parts if not name.startswith(_HIDDEN))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith(_HIDDEN))


def _is_visible(folder: Path, top: Path) -> bool:
    """Whether the walk comes to `folder` without following a link."""
    return folder.is_relative_to(top) and not any(
        name.startswith(_HIDDEN) for name in folder.relative_to(top).parts
    )


def _unlisted(error: OSError) -> None:
    raise CorpusError(f"{error.filename}: {error.strerror}")
