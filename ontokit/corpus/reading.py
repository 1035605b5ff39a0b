"""Streams documents out of JSON Lines files. A bad record costs only itself."""

import gzip
import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ontokit.corpus.checking import to_document
from ontokit.corpus.dates import iso_date
from ontokit.corpus.records import Document
from ontokit.errors import CorpusError, OntokitError

# A file, or records that are already in memory.
Source = str | os.PathLike[str] | Iterable[Mapping[str, Any] | Document]

MAX_LINE = 50_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")


def read_corpus(
    *sources: Source,
    on_error: Callable[[CorpusError], object] | None = None,
    labels: bool = True,
    check: Callable[[Document], Document] | None = None,
) -> Iterator[Document]:
    """The documents of `sources`, each id once.

    A fault is raised with its file and line, or else handed to `on_error`, and reading goes on.
    Without `labels`, events and relations are ignored. `check` may change or refuse a document.
    """

    def fault(place: str, cause: object) -> None:
        error = CorpusError(f"{place}: {cause}")
        if on_error is None:
            raise error from None
        on_error(error)

    def documents() -> Iterator[Document]:
        seen: dict[str, int] = {}
        for place, record in (found for source in sources for found in _records(source, fault)):
            try:
                document = to_document(record, labels)
                document = check(document) if check else document
            except (ValueError, OntokitError) as cause:
                fault(place, cause)
                continue
            content = hash((document.text, document.date, document.title, document.events))
            if document.id in seen:
                if seen[document.id] != content:
                    fault(place, f"an earlier, different document has the id {document.id!r}")
                continue
            seen[document.id] = content
            try:
                document = replace(document, date=document.date and iso_date(document.date))
            except ValueError as cause:
                fault(
                    place, f"{cause} (the document is read without a date)" if on_error else cause
                )
                kept = {**document.metadata, "date_as_written": document.date}
                document = replace(document, date=None, metadata=kept)
            yield document

    # A mistyped name is reported now, not after hours spent on the files before it.
    for source in sources:
        if isinstance(source, str | os.PathLike):
            if not Path(source).exists():
                raise CorpusError(f"{str(source)[:200]}: there is no such file")
            if Path(source).is_dir():
                raise CorpusError(f"{source} is a folder; name the JSON Lines files in it")
    return documents()


def _records(source: Source, fault: Callable[[str, object], None]) -> Iterator[tuple[str, object]]:
    if not isinstance(source, str | os.PathLike):
        for number, record in enumerate(source, 1):
            yield f"record {number}", record.to_record() if isinstance(record, Document) else record
        return
    number = 0
    try:
        for number, line in enumerate(_lines(Path(source)), 1):
            if line := line.strip().lstrip("\ufeff"):
                try:
                    yield f"{source}:{number}", _parse(line)
                except ValueError as cause:
                    fault(f"{source}:{number}", cause)
    except (OSError, EOFError, ValueError, zlib.error) as cause:
        fault(f"{source}:{number + 1}", cause)


def _lines(path: Path) -> Iterator[str]:
    """Raises `ValueError` for a fault of the whole file, which would repeat on every line."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
            if number == 1 and "\0" in line[:100]:
                raise ValueError("this is UTF-16 or a binary file; save it as JSON Lines in UTF-8")
            if number == 1 and (line.strip() in ("{", "[") or line.startswith("[{")):
                raise ValueError("this is not JSON Lines, which has one whole record on each line")
            yield line
            while len(line) == MAX_LINE and not line.endswith("\n"):
                line = stream.readline(MAX_LINE)


def _parse(line: str) -> object:
    if len(line) >= MAX_LINE - 1:
        raise ValueError(f"a record may have {MAX_LINE:,} characters at most")
    if not line.isascii() and (byte := _SURROGATE.search(line)):
        raise ValueError(f"column {byte.start() + 1} is not UTF-8; save the file as UTF-8")
    try:
        record = json.loads(line.removesuffix(","), strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise ValueError(f"not a JSON record: {error.msg} (column {error.colno})") from None
    except RecursionError:
        raise ValueError("the record is nested too deeply") from None
    if "\\ud" in line or "\\uD" in line:
        # Half an emoji, left where a text was cut, is no character and cannot be stored.
        record = json.loads(_SURROGATE.sub("\ufffd", json.dumps(record, ensure_ascii=False)))
    return record
