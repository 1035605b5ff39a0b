"""The documents' own columns in a table, where they come after ours."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from pyoxigraph import NamedNode

from ontokit.corpus.records import FIELDS
from ontokit.corpus.streams import SURROGATE
from ontokit.graph.export.table import common_datatype, datatype_of
from ontokit.graph.own_columns import as_text, values_of
from ontokit.graph.rdf.fields import SEPARATOR
from ontokit.graph.store.journal import read_records
from ontokit.graph.store.journal_files import decode
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import XSD

# A column may hold a whole web page, and a table would repeat that for each of its events.
_LONGEST = 1000

Metadata = Mapping[str, Any]
Texts = Mapping[str, list[str]]


class OwnCells:
    """The columns of a view's documents. One whose name is `taken` gets `document_` before it."""

    def __init__(self, view: View, taken: Collection[str]) -> None:
        found: dict[str, set[NamedNode]] = defaultdict(set)
        for _, metadata in metadata_of(view):
            for key, value in metadata.items():
                found[key].update([datatype_of(value)] if values_of(value) else ())
        self.columns: dict[str, NamedNode] = {}
        self._names: dict[str, str] = {}
        for key, datatypes in found.items():
            name = SURROGATE.sub("\ufffd", key)
            while not name or name in taken or name in self.columns:
                name = f"document_{name}"
                while name in found:  # Another column has the better claim to it.
                    name = f"document_{name}"
            self._names[key], self.columns[name] = name, common_datatype(datatypes)

    def of(self, metadata: Metadata) -> dict[str, Any]:
        """A document's cells."""
        cells = dict.fromkeys(self.columns)
        for key, value in metadata.items():
            name, values = self._names[key], values_of(value)
            if values and self.columns[name] == XSD.string:
                cells[name] = _cut(map(as_text, values))
            elif values:
                cells[name] = float(value) if self.columns[name] == XSD.double else value
        return cells

    def texts(self, metadata: Metadata) -> Texts:
        """A document's values, with no more of each than a cell can show."""
        return {
            self._names[key]: [as_text(each)[: _LONGEST + 1] for each in values_of(value)]
            for key, value in metadata.items()
        }

    def of_several(self, documents: Collection[Texts]) -> dict[str, str | None]:
        """Each value that any of the documents has, once. All of these cells are text."""
        return {
            name: _cut(dict.fromkeys(x for each in documents for x in each.get(name, ()))) or None
            for name in self.columns
        }


def metadata_of(view: View) -> Iterator[tuple[str, Metadata]]:
    """Each document's id and own fields, without the cost of making its events."""
    for entry, line in read_records(view.entries.values()):
        record = decode(entry.batch.path, line)
        yield entry.id, {key: value for key, value in record.items() if key not in FIELDS}


def _cut(texts: Iterable[str]) -> str:
    text = SEPARATOR.join(texts)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
