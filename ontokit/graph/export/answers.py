"""A query's results as a table, which joins with the tables of events, links and occurrences."""

from collections.abc import Mapping

from pyoxigraph import NamedNode, QueryTriples

from ontokit.graph.export.table import Table, common_datatype, datatype_of
from ontokit.graph.rdf.terms import Term, plain, python_value
from ontokit.graph.sparql.checking import Results
from ontokit.graph.sparql.results import as_table
from ontokit.ontology import Ontology
from ontokit.ontology.vocabulary import XSD


def answer_table(results: Results, ontology: Ontology) -> Table:
    """Event types and relations go by their names, and any other node by its IRI."""
    short = {each.iri: each.name for each in ontology.classes}
    short |= {iri: name for name, iri in ontology.relations.items()}
    names, found = as_table(results)
    rows = list(map(tuple, dict.fromkeys(found) if isinstance(results, QueryTriples) else found))
    datatypes, cells = {}, []
    for number, name in enumerate(names):
        terms = [row[number] for row in rows]
        values = list(map(python_value, terms))
        datatypes[name] = common_datatype({datatype_of(x) for x in values if x is not None})
        cells.append([_text(x, short) for x in terms] if datatypes[name] == XSD.string else values)
    return Table(
        datatypes, (dict(zip(names, row, strict=True)) for row in zip(*cells, strict=True))
    )


def _text(term: Term | None, short: Mapping[str, str]) -> str | None:
    if isinstance(term, NamedNode):
        return short.get(term.value, term.value)
    return None if term is None else plain(term)
