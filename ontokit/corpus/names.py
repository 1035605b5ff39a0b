"""What a file's name and place say: its format, and the id of what it holds."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ontokit.corpus.sources import Corpus, Format, same_name

SUFFIXES: dict[str, Format] = {
    ".jsonl": "json",
    ".ndjson": "json",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
    ".txt": "txt",
}
# These endings stay in an id, since `report.pdf` often lies beside `report.docx`.
DOCUMENT_SUFFIXES: dict[str, Format] = {
    ".md": "md",
    ".markdown": "md",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
}
FORMATS = SUFFIXES | DOCUMENT_SUFFIXES


def suffix(path: Path) -> str:
    """The ending that names a file's format, whether or not it is gzipped."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def file_id(path: Path, top: Path | None = None) -> str:
    """A file's path from the folder `top`, by default the working one, without its ending."""
    return _without_ending(_path_from(top or Path(), _located(path)))


def text_id(path: Path, corpus: Corpus) -> str:
    """The id of a file that is one document."""
    if same_name(corpus.id_field, "name"):
        return _without_ending(Path(path.name))
    return file_id(path, corpus.ids_from)


def path_in_id(name: str, source: str) -> str | None:
    """The part of the id `name` that was made from the path of its file, if there is one."""
    whole, parts = f"/{_without_ending(source)}", name.split("/")
    starts = ("/".join(parts[:end]) for end in range(len(parts), 0, -1))
    return next((start for start in starts if whole.endswith(f"/{start}")), None)


def with_id_folder(corpus: Corpus, graph: Path | None) -> Corpus:
    """With `ids_per_file`, start paths beside the graph, so that no id depends on the cwd."""
    if graph and corpus.ids_per_file and not corpus.ids_from:
        return replace(corpus, ids_from=graph.resolve().parent)
    return corpus


def _located(path: Path) -> Path:
    """The whole path, however it was typed. A link to a file keeps its own name."""
    return path.resolve() if path.is_dir() else path.absolute().parent.resolve() / path.name


def _holding(folder: Path, place: Path) -> Path:
    """The nearest folder at or above `folder` that holds `place`, or else `folder`'s drive."""
    return next(filter(place.is_relative_to, (folder, *folder.parents)), Path(folder.anchor))


def _path_from(top: Path, place: Path) -> Path:
    shared = _holding(top.resolve(), place)
    return place.relative_to(shared) if place.is_relative_to(shared) else place


@lru_cache(maxsize=16)
def _without_ending(path: str | Path) -> str:
    unpacked = Path(re.sub(r"(?i)\.gz$", "", str(path)))
    return (unpacked.with_suffix("") if suffix(unpacked) in SUFFIXES else unpacked).as_posix()
