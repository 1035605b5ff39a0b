"""Runs a query that can only read the graph."""

import re
from collections.abc import Mapping

from pyoxigraph import QueryBoolean, QuerySolutions, QueryTriples, Store

from ontokit.errors import QueryError

Results = QuerySolutions | QueryBoolean | QueryTriples

_SERVICE = re.compile("(servic)(e)", re.IGNORECASE)
_UPDATE = re.compile(
    r"(?:\s|#.*|PREFIX\s*[^\s:]*:\s*<[^>]*>|BASE\s*<[^>]*>)*+"
    r"(LOAD|INSERT|DELETE|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b",
    re.IGNORECASE,
)


def check(text: str, prefixes: Mapping[str, str]) -> None:
    """Raise unless `text` is a well-formed query that stays on this machine."""
    if update := _UPDATE.match(text):
        raise QueryError(
            f"{update[1].upper()} is refused: a query only reads. Add data with `ontokit load`"
        )
    # The parser itself tells the keyword from the same letters in a string, name or comment:
    # only the keyword stops parsing when it is misspelt.
    misspelt = _SERVICE.sub(lambda m: m[1] + ("q" if m[2] == "e" else "Q"), text)
    if fault := _fault(misspelt, prefixes):
        as_graph = re.sub(r"(?i)service(\s*silent)?", "GRAPH", text)
        if misspelt != text and not _fault(as_graph, prefixes):
            raise QueryError("SERVICE is refused: a query never reaches the network")
        raise QueryError(_explained(fault, text, prefixes))


def _fault(text: str, prefixes: Mapping[str, str]) -> str | None:
    try:
        Store().query(text, prefixes=dict(prefixes))
    except (SyntaxError, RuntimeError, ValueError) as error:
        return str(error)
    return None


def _explained(fault: str, text: str, prefixes: Mapping[str, str]) -> str:
    """The parser's complaint, which can list a hundred tokens, cut down and put in its place."""
    found = re.match(r"error at (\d+):(\d+): (.*)", fault, re.DOTALL)
    if not found:
        return f"the query cannot be run: {fault}"
    cause = " ".join(found[3].split())
    if "Prefix not found" in cause:
        cause = f"a prefix is not declared (these need not be: {' '.join(prefixes)})"
    elif len(cause) > 120:
        cause = "this is not valid SPARQL"
    line = text.split("\n")[int(found[1]) - 1]
    near = line[max(int(found[2]) - 40, 0) : int(found[2]) + 10].strip()
    return f"line {found[1]}, column {found[2]} of the query, near {near!r}: {cause}"
