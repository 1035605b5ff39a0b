"""Finds the user's files again after a graph has been moved, alone or together with them.

A graph stores a file's absolute path beside its `home`, the graph's own path at that time.
"""

import os
from pathlib import Path


def relative(path: str | Path, folder: str | Path) -> str:
    """The way from `folder` to `path`, or `path` itself if it is on another Windows drive."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        return str(path)


def whereabouts(source: str, home: str | None, graph: Path) -> str:
    """Where the file that was read as `source` is now."""
    if home is None or home == (now := os.path.realpath(graph)):
        return source
    moved = os.path.normpath(Path(now, relative(source, home)))
    return source if Path(source).exists() and not Path(moved).exists() else moved


def may_have_become(source: str, path: Path) -> bool:
    """Whether `path` could be the file `source`, moved in a way that the graph cannot trace."""
    return Path(source).name == path.name and not Path(source).exists()
