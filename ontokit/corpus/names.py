"""What a file's name and place say: its format, and the id of what it holds."""

import re
from dataclasses import replace
from pathlib import Path

from ontokit.corpus.sources import Corpus, Format, same_name

SUFFIXES: dict[str, Format] = {
    ".jsonl": "json",
    ".ndjson": "json",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".parquet": "parquet",
    ".txt": "txt",
}


def suffix(path: Path) -> str:
    """The ending that names a file's format, whether or not it is gzipped."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def file_id(path: Path, top: Path | None = None) -> str:
    """A file's path from the folder `top`, by default the working one, without its ending."""
    return _without_ending(_path_from(top or Path(), _located(path)))


def text_id(path: Path, corpus: Corpus) -> str:
    """The name of the file or folder that was given, and then the file's path inside that."""
    if same_name(corpus.id_field, "name"):
        return _without_ending(Path(path.name))
    if corpus.ids_per_file or not corpus.path:
        return file_id(path, corpus.ids_from)
    given = _located(corpus.path)
    named = _path_from(corpus.ids_from or given.parent, given)
    return _without_ending(named / path.relative_to(corpus.path))


def with_id_folders(corpora: list[Corpus], graph: Path | None) -> list[Corpus]:
    """`corpora`, each told the folder that the paths in its ids start from.

    With `ids_per_file` that is the one that holds `graph`, so `feb.csv` beside the graph is `feb`
    from any working folder. Sources that share a name start from the folder that holds them all.
    """
    places = {corpus.path: _located(corpus.path) for corpus in corpora if corpus.path}
    names = {path: _without_ending(Path(place.name)) for path, place in places.items()}
    tops: dict[str, Path] = {}
    for path, place in places.items():
        tops[names[path]] = _holding(tops.get(names[path], place.parent), place.parent)

    def top(corpus: Corpus) -> Path | None:
        if corpus.ids_from or not corpus.path:
            return corpus.ids_from
        if corpus.ids_per_file:
            return graph.resolve().parent if graph else None
        return tops[names[corpus.path]]

    return [replace(corpus, ids_from=top(corpus)) for corpus in corpora]


def _located(path: Path) -> Path:
    """The whole path, however it was typed. A link to a file keeps its own name."""
    return path.resolve() if path.is_dir() else path.absolute().parent.resolve() / path.name


def _holding(folder: Path, place: Path) -> Path:
    """The nearest folder at or above `folder` that holds `place`, or else `folder`'s drive."""
    return next(filter(place.is_relative_to, (folder, *folder.parents)), Path(folder.anchor))


def _path_from(top: Path, place: Path) -> Path:
    shared = _holding(top.resolve(), place)
    return place.relative_to(shared) if place.is_relative_to(shared) else place


def _without_ending(path: Path) -> str:
    unpacked = Path(re.sub(r"(?i)\.gz$", "", str(path)))
    return (unpacked.with_suffix("") if suffix(path) in SUFFIXES else unpacked).as_posix()
