"""A graph's documents at one moment, for a caller who may read slowly, or write meanwhile."""

import weakref
from collections.abc import Iterator
from tempfile import TemporaryFile

from ontokit.corpus import Document
from ontokit.graph.derived.occurrences.clusters import with_occurrences
from ontokit.graph.store.decisions import corrected, in_force
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.journal import read_records
from ontokit.graph.store.journal_files import decode
from ontokit.graph.view import View


def copied_documents(folder: Folder) -> Iterator[Document]:
    """Reads a copy of the records. Under a lock, a loop that removes one would deadlock."""

    def read() -> Iterator[Document]:
        with copy:
            for entry, record in zip(entries, copy, strict=True):
                document = Document.from_record(decode(entry.batch.path, record))
                decided = in_force(entry.decisions, document.text)
                document = corrected(document, decided) if decided else document
                yield with_occurrences(document, clusters) if clusters else document

    documents, copy = read(), TemporaryFile()  # noqa: SIM115
    weakref.finalize(documents, copy.close)  # The caller may never start the loop.
    with folder.exporting():
        view = View(folder)
        entries, clusters = view.entries.values(), view.occurrences.iris if view.grouped else None
        copy.writelines(record.rstrip() + b"\n" for _, record in read_records(entries))
    copy.seek(0)
    return documents
