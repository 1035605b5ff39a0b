"""Runs a query that can only read the graph."""

import re
from collections.abc import Mapping

from pyoxigraph import QueryBoolean, QuerySolutions, QueryTriples, Store

from ontokit.errors import QueryError

Results = QuerySolutions | QueryBoolean | QueryTriples

# A comment, an IRI, a string or an escape: what can hold a name's characters without being one.
OPAQUE = (
    r"""\#.*|<[^<>"{}|^`\\\s]*>|"{3}(?:\\.|[^\\])*?"{3}|'{3}(?:\\.|[^\\])*?'{3}"""
    r"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\."""
)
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
    if fault := syntax_error(text, prefixes):
        if not syntax_error(re.sub(r"(?i)service(\s*silent)?", "GRAPH", text), prefixes):
            raise QueryError("SERVICE is refused: a query never reaches the network")
        raise QueryError(_explained(fault, text, prefixes))


def syntax_error(text: str, prefixes: Mapping[str, str]) -> str | None:
    """The parser's error for `text`, if any, with SERVICE counted as one.

    Every "service" is misspelt first. That breaks the keyword, but no string, name or comment.
    """
    misspelt = _SERVICE.sub(lambda m: m[1] + ("q" if m[2] == "e" else "Q"), text)
    try:
        Store().query(misspelt, prefixes=dict(prefixes))
    except (SyntaxError, RuntimeError, ValueError) as error:
        return str(error)
    return None


def _explained(fault: str, text: str, prefixes: Mapping[str, str]) -> str:
    """Where the parser stopped. What it says that it expected there is seldom the cause."""
    found = re.match(r"error at (\d+):(\d+): (.*)", fault, re.DOTALL)
    if not found:
        return f"the query cannot be run: {fault}"
    line, column = int(found[1]), int(found[2])
    near = text.split("\n")[line - 1][max(column - 40, 0) : column + 10].strip()
    # The parser's own checks, such as that of GROUP BY, come as whole sentences.
    remarks = re.findall(r"\b[A-Z][a-z]+(?: [\w*]+){3,}", found[3])
    if re.search("[\xa0‘’“”]", near):
        remarks.append("SPARQL has no curly quotes or no-break spaces outside its strings")
    cause = _undeclared(text, prefixes) or "; ".join(remarks) or "this is not valid SPARQL"
    return f"line {line}, column {column} of the query, near {near!r}: {cause}"


def _undeclared(text: str, prefixes: Mapping[str, str]) -> str | None:
    """Names a prefix, if declaring it is what the query lacks."""
    supposed = dict.fromkeys(re.findall(r"(?<![\w-])((?:[A-Za-z][\w-]*)?):", text), "urn:x:")
    if not syntax_error(text, {**supposed, **prefixes}):
        for name in supposed:
            if syntax_error(text, {**{k: v for k, v in supposed.items() if k != name}, **prefixes}):
                return f"the prefix {name}: is not declared (free ones: {' '.join(prefixes)})"
    return None
