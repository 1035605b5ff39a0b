"""Finds mistakes that leave a query well-formed but make its answer empty."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from pyoxigraph import NamedNode, Store

from ontokit.corpus.records import ROLES
from ontokit.graph.rdf.iris import COLUMN, OCCURRENCE
from ontokit.graph.rdf.terms import plain
from ontokit.graph.sparql.circumstances import place_term
from ontokit.graph.sparql.queries import bare
from ontokit.graph.view import View
from ontokit.ontology.event_types import suggestion
from ontokit.ontology.vocabulary import NIF, OK, RDF, RDFS

_NAME = re.compile(r"(?<![\w:.-])(ev|ok):([\w-]+)(?![\w:%\\-]|\.\w)")
_ROLE = re.compile(rf"(?<![\w:.-])ok:(role|{'|'.join(ROLES)})(?![\w-])")
_ONE_STEP = re.compile(r"(?<![\w:.-])ok:within(?![\w-]|[\s)]*[*+])")
_TYPED = re.compile(r"\s(?:a|rdf:type)\s+ev:([\w-]+)")
_OCCURRENCES = re.compile(r"(?<![\w:.-])ok:(?:Occurrence|mentionOf|agreed)")
_COLUMN = re.compile(r"(?<![\w:.-])column:([-\w]+(?:\.[-\w]+)?)")
_SAMPLED = 200  # How many documents are searched for a column's right spelling.


def about_query(text: str, view: View) -> Iterator[str]:
    """The names that the ontology lacks, and whatever only `infer` would give the graph."""
    code = _with_usual_prefixes(bare(text), view)
    if re.search(r"(?i:prefix)\s*(ev|ok):", code):
        return
    yield from unknown_names([code], view)
    if not view.grouped and _OCCURRENCES.search(code) and not _has_loaded_occurrences(view):
        yield "the graph has no occurrences yet: `ontokit infer --occurrences` finds them"
    typed = {view.prefixes["ev"] + name for name in _TYPED.findall(code)}
    classes = () if view.closed or not typed else view.ontology.supertypes + view.ontology.types
    for each in classes:
        if each.iri in typed and view.ontology.descendants(each.name):
            yield f"ev:{each.name} is a supertype: `ontokit infer --closure` gives it to mentions"
    if not view.closed:
        yield from _defined_types(text, code, view)
        yield from _general_roles(code, view)
        if _ONE_STEP.search(code):
            yield "ok:within takes one step until `ontokit infer --closure`; ok:within+ takes all"


def unknown_columns(text: str, view: View, index: Store) -> Iterator[str]:
    """Each `column:` name that no document has a value for."""
    code = bare(text)
    if view.prefixes["column"] != COLUMN or re.search(r"(?i:prefix)\s*column:", code):
        return
    for name in dict.fromkeys(_COLUMN.findall(code)):
        if not next(index.quads_for_pattern(None, NamedNode(COLUMN + name), None), None):
            documents = islice(index.quads_for_pattern(None, RDF.type, NIF.Context), _SAMPLED)
            said = (q for x in documents for q in index.quads_for_pattern(x.subject, None, None))
            iris = {quad.predicate.value for quad in said}
            known = (iri.removeprefix(COLUMN) for iri in iris if iri.startswith(COLUMN))
            yield f"no document has column:{name}{suggestion(name, known)}"


def unknown_places(places: Iterable[str], view: View, index: Store) -> Iterator[str]:
    """Each of the places that a user has asked for that no event of the graph is in."""
    for place in places:
        term = place_term(place, view.prefixes)
        test = f"?area = {term}" if term.startswith("<") else f"REGEX(?name, {term})"
        query = f"ASK {{ ?area a {OK.Place} ; {RDFS.label}|{OK.country} ?name FILTER ({test}) }}"
        if not index.query(query):
            areas = index.quads_for_pattern(None, RDF.type, OK.Place)
            said = (q for x in areas for q in index.quads_for_pattern(x.subject, RDFS.label, None))
            hint = suggestion(place, {plain(quad.object) for quad in said})
            yield f"the graph has no place {place!r}{hint}"


def _defined_types(text: str, code: str, view: View) -> Iterator[str]:
    named = {view.prefixes[prefix] + name for prefix, name in _NAME.findall(code)}
    for each in view.ontology.defined:
        if each.iri in named or f"<{each.iri}>" in text:
            yield f"{each.name} is a defined type: `ontokit infer --closure` finds its mentions"


def _general_roles(code: str, view: View) -> Iterator[str]:
    """The graph states an argument's narrowest role. A query may follow the hierarchy itself."""
    if "subPropertyOf" in code:
        return
    for name in dict.fromkeys(_ROLE.findall(code)):
        below = (role for role in view.ontology.roles if name in ("role", role.general))
        if narrow := next((role.name for role in below if role.name != name), None):
            yield (
                f"ok:{name} misses narrower roles, such as {narrow}, "
                "until `ontokit infer --closure`"
            )


def _has_loaded_occurrences(view: View) -> bool:
    return any(line.startswith(f"<{OCCURRENCE}".encode()) for line in view.statements)


def _with_usual_prefixes(code: str, view: View) -> str:
    """With `ev:` and `ok:` in place of the user's own prefixes for the same namespaces."""
    usual = {view.prefixes[name]: name for name in ("ev", "ok")}
    declared = set(re.findall(r"(?i:prefix)\s*([\w.-]*):", code))
    names = {name: usual[iri] for name, iri in view.prefixes.items() if iri in usual}
    return re.sub(
        r"(?<![\w:.-])([\w.-]*):",
        lambda found: found[0] if found[1] in declared else f"{names.get(found[1], found[1])}:",
        code,
    )


def unknown_names(texts: Iterable[str], view: View) -> Iterator[str]:
    """Each `ev:` or `ok:` name that is in neither the ontology nor the user's statements."""
    for prefix, name in dict.fromkeys(found for text in texts for found in _NAME.findall(text)):
        namespace = view.prefixes[prefix]
        term = f"<{namespace}{name}>".encode()
        # The ontology settles nearly every name, without a look at the journal.
        if term not in (schema := b"".join(view.schema)) and term not in b"".join(view.shared):
            known = re.findall(f"<{re.escape(namespace)}([^>]+)>", schema.decode())
            hint = suggestion(name, known)
            for other, iri in view.ontology.prefixes.items():
                if f"<{iri}{name}>".encode() in schema:
                    hint = f"; did you mean {other}:{name}?"
            yield f"{view.ontology.name} has no {prefix}:{name}{hint}"
