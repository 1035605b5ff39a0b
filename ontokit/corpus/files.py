"""Finds the files of a corpus, and hands each to the reader of its format."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from ontokit.corpus.documents.markdown import read_markdown
from ontokit.corpus.folders import walk
from ontokit.corpus.formats import brat
from ontokit.corpus.formats.datasets import unpack
from ontokit.corpus.formats.json_values import read_json
from ontokit.corpus.names import DOCUMENT_SUFFIXES, FORMATS, text_id
from ontokit.corpus.names import suffix as suffix
from ontokit.corpus.sources import STDIN, Corpus, Format, RawRecord, same_name
from ontokit.corpus.streams import is_named, open_text, read_bytes, whole
from ontokit.errors import CorpusError
from ontokit.extras import missing_extra

log = logging.getLogger(__name__)

_JSON = re.compile(r'\s*(\{\s*("|$)|\[\s*(\{|\]|$))')
_HEADER = re.compile(r'("?[\w.-]+( [\w.-]+){0,2}"?)?([,;\t|]"?[\w.-]+( [\w.-]+){0,2}"?)+\s*')
# In a folder, these say what the corpus is and are no part of it.
_ABOUT = re.compile(r"(readme|licen[cs]e|changelog|contributing|source)\.md", re.IGNORECASE)
_NEED_EXTRA = {"html": "HTML", "pdf": "PDF", "docx": "Word", "xlsx": "Excel"}


def check_exists(corpus: Corpus) -> None:
    """Report a mistyped name or encoding now, not after hours spent on the files before it."""
    if corpus.path and corpus.path != STDIN and not corpus.path.exists():
        raise CorpusError(f"{corpus.path}: there is no such file")
    if not corpus.text_fields():
        raise CorpusError("text_field names no field")
    try:
        "".encode(corpus.encoding or "utf-8")
    except LookupError:
        raise CorpusError(f"there is no encoding {corpus.encoding!r}; try cp1252") from None


def files(root: Path, format: Format | None) -> Iterator[Path]:
    """`root` itself, or the corpus files at any depth under it, in order of name."""
    if not root.is_dir():
        yield root
        return
    taken, passed = 0, Counter[str]()
    brat.forget_collection()
    for path in walk(root):
        if suffix(path) in (".a1", ".conf") or (
            suffix(path) in brat.STANDOFF and brat.text_of(path)
        ):
            continue  # brat's files, which are read with their text
        is_known = suffix(path) in (*FORMATS, *brat.STANDOFF) and not _ABOUT.fullmatch(path.name)
        if is_known or format not in (None, "brat"):
            taken += 1
            yield path
        else:
            passed[suffix(path)] += 1
    if passed:
        kinds = ", ".join(f"{count:,} {end!r}" for end, count in passed.most_common(5))
        log.warning("%s: passed over files by their ending (%s); --format reads them", root, kinds)
    if not taken:
        raise CorpusError(f"{root}: this folder has no {' '.join(FORMATS)} file")


def read_file(path: Path, corpus: Corpus, labels: bool) -> Iterator[RawRecord]:
    """The records of one file. A fault that ends it is its last item."""
    place = name = "standard input" if path == STDIN else str(path)
    try:
        for found in _records(path, name, corpus, labels):
            yield found
            place = f"{name}, after {found.place.removeprefix(name + ':')}"
    except OSError as error:
        yield RawRecord(place, ValueError(error.strerror or error))
    except ValueError as error:
        yield RawRecord(place, error)


def _records(path: Path, name: str, corpus: Corpus, labels: bool) -> Iterator[RawRecord]:
    format = corpus.format or ("tbf" if suffix(path) == ".tbf" else FORMATS.get(suffix(path)))
    if (
        format in (None, "txt", "brat")
        and corpus.format != "txt"
        and (ann := brat.annotations_of(path))
    ):
        yield from brat.read_brat(ann, corpus, labels)
    elif format == "brat":
        raise ValueError("there is no .ann or .a2 file beside it")
    elif format == "tbf":
        from ontokit.corpus.formats.tbf import read_tbf

        yield from (RawRecord(f"{name}:{line}", record) for line, record in read_tbf(path))
    elif format == "parquet":
        from ontokit.corpus.formats.parquet import read_parquet

        yield from unpack(read_parquet(path, name), corpus, labels, path)
    elif format in _NEED_EXTRA:
        try:
            yield from _whole_file(path, name, format, corpus, labels)
        except ImportError:
            raise ValueError(missing_extra(_NEED_EXTRA[format], "documents")) from None
    else:
        with open_text(path, corpus.encoding) as pieces:
            head = _through_first_words(pieces)
            if not head[-1].strip():
                log.warning("%s is empty", name)
                return
            if not corpus.format and format in (None, "txt"):
                format = _recognise(head[-1], path, corpus)
            text = chain(head, pieces)
            if format == "json":
                values = read_json(text, name, indented=suffix(path) == ".json")
                yield from unpack(values, corpus, labels, path)
            elif format in ("csv", "tsv"):
                from ontokit.corpus.formats.tables import read_table

                rows = read_table(text, name, corpus, tabs=format == "tsv")
                yield from unpack(rows, corpus, labels, path)
            else:
                written = whole(text).rstrip()
                fields = read_markdown(written) if format == "md" else {"text": written}
                yield _document(fields, path, name, corpus, labels)


def _whole_file(
    path: Path, name: str, format: Format, corpus: Corpus, labels: bool
) -> Iterator[RawRecord]:
    """The records of a file that a library reads. Each library is imported when it is needed."""
    if not (content := read_bytes(path)):
        log.warning("%s is empty", name)
    elif format == "xlsx":
        from ontokit.corpus.formats.excel import read_excel

        yield from unpack(read_excel(content, name, corpus), corpus, labels, path)
    elif format == "html":
        from ontokit.corpus.documents.web_page import read_web_page

        yield _document(read_web_page(content, corpus.encoding), path, name, corpus, labels)
    elif format == "pdf":
        from ontokit.corpus.documents.pdf import read_pdf

        yield _document(read_pdf(content, name), path, name, corpus, labels)
    else:
        from ontokit.corpus.documents.word import read_word

        yield _document(read_word(content), path, name, corpus, labels)


def _document(
    fields: dict[str, Any], path: Path, name: str, corpus: Corpus, labels: bool
) -> RawRecord:
    """The record of a file that is one document."""
    if is_named(path) and corpus.id_field:
        fields["id"] = text_id(path, corpus)
    if labels and suffix(path) in DOCUMENT_SUFFIXES:
        fields["complete"] = False  # Beside labelled records, it is no text without events.
    return RawRecord(name, fields, own_names=True)


def _recognise(line: str, path: Path, corpus: Corpus) -> Format:
    """The format of a file whose name does not settle it. Excel saves Unicode tables as .txt."""
    if _JSON.match(line):
        return "json"
    if suffix(path) in (".owl", ".rdf", ".ttl", ".nt"):
        raise ValueError("this is RDF, not a corpus: give it to `ontokit load`, or to --ontology")
    if suffix(path) not in ("", ".txt", ".text"):
        raise ValueError(
            f"cannot tell the format from the ending {suffix(path)!r}; convert the file to one of "
            f"{' '.join(FORMATS)}, or give --format"
        )
    cells = [cell.strip('"\n') for cell in re.split("[,;\t|]", line)]
    named = any(same_name(cell, name) for cell in cells for name in corpus.text_fields())
    is_header = len(line) < 10_000 and _HEADER.fullmatch(line)
    if suffix(path):
        return "csv" if is_header and named else "txt"
    alone = named and len(cells) == 1
    return "csv" if is_header or alone or corpus.text_fields() != ["text"] else "txt"


def _through_first_words(pieces: Iterator[str]) -> list[str]:
    head = []
    for piece in pieces:
        head.append(piece)
        if piece.strip():
            break
    return head
