"""Where records come from, and how their fields are to be read."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

from ontokit.corpus.records import Document


class Frame(Protocol):
    """A data frame of pandas or polars, or an Arrow table."""

    @property
    def columns(self) -> Any: ...


Format = Literal[
    "json", "csv", "tsv", "parquet", "xlsx", "txt", "md", "html", "pdf", "docx", "brat", "tbf"
]
Plain = str | os.PathLike[str] | Frame | Iterable[Mapping[str, Any] | Document | str]

STDIN = Path("-")


@dataclass(frozen=True)
class Corpus:
    """A file, a folder, `-` for standard input or some records, and how to read them.

    `text_field` may name several fields, in a list or with commas between them.
    `day_first` says whether 01/02/2024 is in February (True) or January (False). `ids_per_file`
    puts the file's path before each id, for files that each count from 1. `ids_from` is the folder
    that the paths in ids start from, if it is not the usual one.
    """

    source: Plain
    _: KW_ONLY
    text_field: str | Sequence[str] = "text"
    id_field: str = "id"
    date_field: str = "date"
    day_first: bool | None = None
    encoding: str | None = None
    format: Format | None = None
    ids_per_file: bool = False
    ids_from: Path | None = None

    @property
    def path(self) -> Path | None:
        """The file or folder, unless the records are in memory."""
        return Path(self.source) if isinstance(self.source, str | os.PathLike) else None

    def text_fields(self, present: Iterable[object] = ()) -> Sequence[str]:
        """The names in `text_field`. One of the fields `present` may have a comma in its own."""
        given = [self.text_field] if isinstance(self.text_field, str) else self.text_field
        names: list[str] = []
        for name in given:
            is_one = "," not in name or any(same_name(each, name) for each in present)
            names += [name] if is_one else [each.strip() for each in name.split(",")]
        return names


Source = Plain | Corpus


@dataclass(frozen=True, slots=True)
class RawRecord:
    """A record as a format gives it, or the `ValueError` that kept it from being read.

    `places` has the place of each event, by id, where that is not the record's own.
    With `own_names`, ontokit has named the fields, so the user's names for theirs do not apply.
    """

    place: str
    record: object
    places: Mapping[str, str] = field(default_factory=dict)
    own_names: bool = False


def same_name(written: object, wanted: str) -> bool:
    """Whether a field is the one wanted, apart from case and the spaces around it."""
    return str(written).strip().casefold() == wanted.strip().casefold()
