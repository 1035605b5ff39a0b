"""Query results as Python values, and as text for a terminal, a spreadsheet or a program."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from io import TextIOWrapper
from shutil import get_terminal_size
from typing import Any, BinaryIO, Literal

import pyoxigraph as ox
from pyoxigraph import NamedNode, QueryBoolean, QueryTriples, RdfFormat, Triple, serialize

from ontokit.graph.rdf.terms import Term, plain, python_value
from ontokit.graph.sparql.checking import Results
from ontokit.graph.sparql.text_table import fitted_lines, plain_lines
from ontokit.ontology.display import printable, spell

Format = Literal["table", "csv", "json"]
Answer = list[dict[str, Any]] | bool | list[Triple]

_FORMULA = re.compile(r"(?![+-]\d+(\.\d+)?(e[+-]?\d+)?\Z)\s*[=+\-@]", re.IGNORECASE)


def to_python(results: Results) -> Answer:
    """Rows for SELECT, a truth value for ASK, and triples for CONSTRUCT and DESCRIBE."""
    if isinstance(results, QueryBoolean):
        return bool(results)
    if isinstance(results, QueryTriples):
        return list(dict.fromkeys(results))
    names, rows = as_table(results)
    return [dict(zip(names, map(python_value, row), strict=True)) for row in rows]


def as_table(results: Results) -> tuple[list[str], Iterable[Iterable[Term | None]]]:
    """The names of the columns, and the rows."""
    if isinstance(results, QueryBoolean):
        return ["answer"], [[ox.Literal(bool(results))]]
    if isinstance(results, QueryTriples):
        return ["subject", "predicate", "object"], results
    return [variable.value for variable in results.variables], results


def write_results(
    results: Results,
    stream: BinaryIO,
    format: Format,
    prefixes: Mapping[str, str],
    *,
    terminal: bool = False,
) -> None:
    """Write `results` in UTF-8. Triples are Turtle in place of a table, and JSON-LD as JSON.

    `terminal` says that the output will reach a terminal, although `stream` is not one.
    """
    if isinstance(results, QueryTriples) and format != "csv":
        triples = sorted(set(results), key=str)
        text = "".join(map(str, triples))
        used = {prefix: iri for prefix, iri in prefixes.items() if iri in text}
        if format == "table":
            serialize(triples, stream, RdfFormat.TURTLE, prefixes=used)
        else:
            stream.write((serialize(triples, format=RdfFormat.JSON_LD) or b"") + b"\n")
    elif format == "json" and not isinstance(results, QueryTriples):
        results.serialize(stream, ox.QueryResultsFormat.JSON)
        stream.write(b"\n")
    elif isinstance(results, QueryBoolean):
        stream.write(b"true\n" if results else b"false\n")
    else:
        names, rows = as_table(results)
        rows = dict.fromkeys(rows) if isinstance(results, QueryTriples) else rows
        if format == "csv":
            write_csv(stream, names, ([plain(term) for term in row] for row in rows), terminal)
        else:
            cells = [[_shown(term, prefixes) for term in row] for row in rows]
            if terminal:
                lines = fitted_lines(names, cells, get_terminal_size().columns)
            else:
                lines = plain_lines(names, cells)
            stream.write("".join(f"{line.rstrip()}\n" for line in lines).encode())


def write_csv(
    stream: BinaryIO, names: Sequence[str], rows: Iterable[Iterable[object]], terminal: bool = False
) -> None:
    """Write RFC 4180 CSV, with a `'` before any text that a spreadsheet would run as a formula."""
    shown = printable if terminal or stream.isatty() else str

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        return shown("'" + value if _FORMULA.match(value) else value)

    text = TextIOWrapper(stream, "utf-8", errors="replace", newline="")
    try:
        writer = csv.writer(text)
        writer.writerow(map(cell, names))
        writer.writerows(map(cell, row) for row in rows)
    finally:
        text.detach()


def _shown(term: Term | None, prefixes: Mapping[str, str]) -> str:
    return printable(spell(term, prefixes) if isinstance(term, NamedNode) else plain(term))
