"""Streams checked documents out of any corpus. A bad record is skipped, and the rest are read."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from ontokit.corpus.checking import to_document
from ontokit.corpus.dates import AmbiguousDate, has_short_year, iso_date
from ontokit.corpus.fields import sort_fields
from ontokit.corpus.files import check_exists, files, read_file
from ontokit.corpus.formats.datasets import unpack
from ontokit.corpus.in_memory import records_in
from ontokit.corpus.language import is_foreign
from ontokit.corpus.names import file_id, with_id_folder
from ontokit.corpus.records import Document
from ontokit.corpus.sources import Corpus, RawRecord, Source
from ontokit.corpus.streams import is_named
from ontokit.disk_dict import DiskDict
from ontokit.errors import CorpusError, OntokitError
from ontokit.ontology.display import printable

log = logging.getLogger(__name__)

# A wrong field name fails every record alike. Past this many, such faults are only counted.
_REPEATS_SHOWN = 100
_NOTICES_SHOWN = 3


def read_corpus(
    *sources: Source,
    on_error: Callable[[CorpusError], object] | None = None,
    labels: bool = True,
    check: Callable[[Document], Document] | None = None,
    graph: Path | None = None,
) -> Iterator[Document]:
    """The documents of `sources`, each id once. A `Corpus` among them says how to read its own.

    A fault is raised with its file and line, or else handed to `on_error`, and reading goes on.
    Without `labels`, events and relations are ignored, and text that is not English is flagged.
    `check` may change or refuse a document. `graph` is the folder of the graph that they are for.
    """
    corpora = [each if isinstance(each, Corpus) else Corpus(each) for each in sources]
    for corpus in corpora:
        check_exists(corpus)
    return _CorpusReader(on_error, labels, check).documents(
        [with_id_folder(each, graph) for each in corpora]
    )


@dataclass
class _CorpusReader:
    on_error: Callable[[CorpusError], object] | None
    labels: bool
    check: Callable[[Document], Document] | None
    causes: Counter[str] = field(default_factory=Counter)
    notices: Counter[str] = field(default_factory=Counter)

    def documents(self, corpora: list[Corpus]) -> Iterator[Document]:
        with DiskDict() as seen:
            for corpus in corpora:
                for path, records in self._parts(corpus):
                    yield from self._part(records, corpus, path, seen)
        for cause, count in self.causes.items():
            if count > _REPEATS_SHOWN:
                self._report(f"{count - _REPEATS_SHOWN:,} more records: {cause}")
        for what, count in self.notices.items():
            if count > _NOTICES_SHOWN:
                log.warning("in %s documents in all, %s", f"{count:,}", what)

    def _parts(self, corpus: Corpus) -> Iterator[tuple[Path | None, Iterable[RawRecord]]]:
        if corpus.path is None:
            records = records_in(corpus.source, corpus.text_fields()[-1])
            yield None, unpack(records, corpus, self.labels)
        else:
            for path in files(corpus.path, corpus.format):
                yield path if is_named(path) else None, read_file(path, corpus, self.labels)

    def _part(
        self, records: Iterable[RawRecord], corpus: Corpus, path: Path | None, seen: DiskDict
    ) -> Iterator[Document]:
        source = str(path.resolve()) if path else None
        prefix = file_id(path, corpus.ids_from) if path and corpus.ids_per_file else None
        for found in records:
            naming = _with_own_names(corpus) if found.own_names else corpus
            checked = self._checked(found, naming)
            if not (document := checked and self._dated(checked, found.place, naming)):
                continue
            if prefix and document.id not in ("", prefix):
                document = replace(document, id=f"{prefix}/{document.id}")
            if name := self._name(document, found.place, seen):
                if not document.text.strip():
                    self._notice(found.place, "the text is empty")
                elif not self.labels and is_foreign(document.text):
                    self._notice(found.place, "the text is not English, so expect wrong events")
                yield replace(document, id=name, source=source)

    def _checked(self, found: RawRecord, corpus: Corpus) -> Document | None:
        notices: dict[str, str] = {}

        def build(fields: dict[str, Any]) -> Document:
            document = to_document(fields, notices.setdefault)
            return self.check(document) if self.check else document

        fields: dict[str, Any] = {}
        try:
            if isinstance(found.record, ValueError):
                raise found.record
            fields = sort_fields(found.record, corpus, self.labels, notices.setdefault)
            document = build(fields)
        except (ValueError, OntokitError) as cause:
            faults = [(found.place, cause)]
        else:
            for what, why in notices.items():
                self._notice(found.place, what, why)
            return document
        # Where each event has a line of its own, those at fault are found one by one.
        for event in fields.get("events", ()) if found.places else ():
            try:
                build(fields | {"events": [event], "relations": []})
            except (ValueError, OntokitError) as cause:
                faults.append((found.places[event["id"]], cause))
        for fault in faults[1:] or faults:
            self._fault(*fault)
        return None

    def _dated(self, document: Document, place: str, corpus: Corpus) -> Document | None:
        if document.date is None:
            if corpus.date_field not in ("date", ""):
                self._notice(place, f"there is no date in {corpus.date_field!r}")
            return document
        try:
            day = iso_date(document.date, corpus.day_first)
            if has_short_year(document.date):
                self._notice(place, "a two-digit year is read as one from 1969 to the present")
            return replace(document, date=day)
        except ValueError as cause:
            # Its id would be made from its date, so a second run would add it a second time.
            if isinstance(cause, AmbiguousDate) and not document.id:
                self._fault(place, cause)
                return None
            self._fault(place, f"{cause} (read without a date)" if self.on_error else cause)
        kept = {**document.metadata, "date_as_written": document.date}
        return replace(document, date=None, metadata=kept)

    def _name(self, document: Document, place: str, seen: DiskDict) -> str | None:
        """The document's id, unless that is taken. One without an id is named by its content."""
        main = document.text, document.date, document.title, document.url
        metadata = json.dumps(document.metadata, sort_keys=True) if document.metadata else ""
        content = hash((main, metadata, document.events, document.relations))
        name = document.id or _digest(main)
        earlier = seen.add(name, (content, printable(place)))
        if earlier and earlier[0] != content and not document.id:
            name = _digest(replace(document, id=name).to_record())
            earlier = seen.add(name, (content, printable(place)))
        if earlier is None:
            return name
        if earlier[0] == content:
            self._notice(place, "an earlier document is repeated, and is read once")
        else:
            self._fault(
                place,
                f"an earlier, different document has the id {name!r} ({earlier[1]}); "
                "if each file has its own ids, give --ids-per-file",
            )
        return None

    def _fault(self, place: str, cause: object) -> None:
        self.causes[str(cause)] += 1
        if self.causes[str(cause)] <= _REPEATS_SHOWN:
            self._report(f"{place}: {cause}")

    def _report(self, message: str) -> None:
        error = CorpusError(printable(message))
        if self.on_error is None:
            raise error from None
        self.on_error(error)

    def _notice(self, place: str, what: str, why: str = "") -> None:
        self.notices[what] += 1
        if self.notices[what] <= _NOTICES_SHOWN:
            log.warning("%s", printable(f"{place}: {what}" + (f" ({why})" if why else "")))


def _with_own_names(corpus: Corpus) -> Corpus:
    return Corpus((), day_first=corpus.day_first, date_field=corpus.date_field and "date")


def _digest(content: object) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
