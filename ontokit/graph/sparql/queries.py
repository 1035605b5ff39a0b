"""Finds a query by its text, file or name, and binds its parameters."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from os.path import isfile
from pathlib import Path

from ontokit.errors import QueryError
from ontokit.graph.rdf.iris import DOCUMENT, escaped
from ontokit.graph.rdf.lines import literal
from ontokit.graph.rdf.terms import parse_term
from ontokit.graph.sparql.checking import OPAQUE
from ontokit.graph.sparql.circumstances import entity_term, period_term, place_term
from ontokit.graph.sparql.siblings import with_all_siblings
from ontokit.graph.sparql.words import whole_word
from ontokit.graph.view import View
from ontokit.resources import REASONING

_DECLARATION = re.compile(r"^# \$(\w+): (\w+)(?: = (.*?))?\s*$", re.M)
_TOKEN = re.compile(rf"\$(\w+)|{OPAQUE}")


@dataclass(frozen=True)
class Query:
    """SPARQL text that is never taken for the name of a file."""

    text: str


@dataclass(frozen=True)
class NamedQuery(Query):
    """A query that ships with ontokit. Its first line is a comment that says what it answers."""

    name: str

    @property
    def description(self) -> str:
        return self.text.partition("\n")[0].removeprefix("# ")

    @property
    def parameters(self) -> dict[str, str]:
        """Each parameter's default, which is empty if it must be given."""
        return {name: default for name, (_, default) in _declared(self.text).items()}


def named_queries() -> dict[str, NamedQuery]:
    """The named queries, by name."""
    files = sorted((REASONING / "queries").glob("*.rq"))
    return {path.stem: NamedQuery(path.read_text("utf-8"), path.stem) for path in files}


def _declared(text: str) -> dict[str, tuple[str, str]]:
    """The kind and any default of each parameter declared as `# $name: kind = default`."""
    return {name: (kind, default) for name, kind, default in _DECLARATION.findall(text)}


def query_text(query: str | Path | Query) -> str:
    """The SPARQL that a name, a file or the text itself stands for."""
    if isinstance(query, Query):
        return query.text
    named = named_queries()
    if isinstance(query, str) and (name := query.lower().replace("_", "-")) in named:
        return named[name].text
    if isinstance(query, Path) or isfile(query):  # noqa: PTH113 (it allows any text)
        try:
            return Path(query).read_text("utf-8-sig")
        except UnicodeDecodeError:
            raise QueryError(f"{query} is not UTF-8; save it in that encoding") from None
    if not re.search(r"[\s{<]", query.strip()):
        close = get_close_matches(query, named, 1)
        hint = f"did you mean {close[0]}?" if close else f"the names are {', '.join(named)}"
        raise QueryError(f"{query!r} is neither a file nor a named query; {hint}")
    return query


def bare(text: str) -> str:
    """A query without its comments, strings, full IRIs and parameters."""
    return _TOKEN.sub(lambda token: token[0] if token[0].startswith("\\") else " ", text)


def bind(text: str, values: Mapping[str, object], view: View) -> str:
    """Put each value, as one RDF term, in place of its `$name`, and fit the query to the view."""
    declared = _declared(text)
    used = {token[1] for token in _TOKEN.finditer(text) if token[1]}
    if unknown := values.keys() - used:
        name = min(unknown)
        hint = f"it has {', '.join(declared)}" if declared else f"write ${name} where it belongs"
        raise QueryError(f"the query has no parameter {name}; {hint}")
    terms = {}
    for name in declared.keys() | values.keys():
        kind, default = declared.get(name, ("", ""))
        if name not in values and not default:
            raise QueryError(f"the query needs a value for {name}: add --param {name}=...")
        terms[name] = _term(kind, str(values.get(name, default)), view)
    bound = _TOKEN.sub(lambda token: terms.get(token[1], token[0]), text)
    return with_all_siblings(bound, view)


def places_asked(text: str, values: Mapping[str, object]) -> list[str]:
    """The values of the parameters that are declared as places."""
    places = (item for item in _declared(text).items() if item[1][0] == "place")
    return [str(values.get(name, default)).strip() for name, (_, default) in places]


def _term(kind: str, value: str, view: View) -> str:
    match kind:
        case "types" if value == "all":
            return literal(value)
        case "type" | "types":
            prefix, colon, name = value.partition(":")
            if colon and prefix in view.prefixes and prefix not in view.ontology.prefixes:
                value = view.prefixes[prefix] + name
            return f"<{view.ontology.type(value).iri}>"
        case "document":
            return f"<{DOCUMENT}{escaped(view.entry(value).id)}>"
        case "word":
            return literal(whole_word(value))
        case "entity":
            return entity_term(value.strip(), view.prefixes)
        case "place":
            return place_term(value.strip(), view.prefixes)
        case "period":
            return period_term(value)
        case "realis":
            if value.lower() not in ("actual", "generic", "other", "all"):
                raise QueryError(f"{value!r} is not one of actual, generic, other and all")
            return literal(value.lower())
        case "text":
            return literal(value)
        case "count":
            if not re.fullmatch("[0-9]{1,18}", value):
                raise QueryError(f"{value!r} is not a whole number")
            return value
    return str(parse_term(value, view.prefixes))
