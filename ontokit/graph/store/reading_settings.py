"""The model and the examples that a graph is populated with, until the user chooses others."""

import logging
import os
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any

from ontokit.corpus import Document, read_corpus
from ontokit.errors import GraphError
from ontokit.graph.store.folder import Folder
from ontokit.graph.store.journal_files import damaged, decode, digest, encode, read_file, write_file
from ontokit.graph.store.paths import whereabouts
from ontokit.versioned import portable_bytes

log = logging.getLogger(__name__)


class ReadingSettings:
    """For the model and the examples, the manifest keeps a `source` and the graph's `home` then.

    A model stays in its folder, and is known again by its `digest`. The graph keeps a `copy` of
    the examples, and lists the `files` that they came from. The lesson is the records of a review
    that has been applied. It counts among the examples until the user names others.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._copies = folder.path / "examples"
        self._lesson = self._copies / "lesson.jsonl"

    def model(self) -> Path | None:
        """The folder of the user's own model, if the graph has one."""
        if not (noted := self._noted("model")):
            return None
        for place in dict.fromkeys([self._whereabouts(noted), noted["source"]]):
            found = _model_digest(Path(place))
            # A model that has been trained again where it stood is still the one that was meant.
            if found == noted["digest"] or (found and place == noted["source"]):
                return Path(place)
        raise GraphError(
            f"{self._folder.path} was read with the model in {noted['source']}, which is no longer "
            "there: name its folder with --model, or go back to ours with --model default"
        )

    def examples(self, lesson: list[Document] | None = None) -> tuple[list[Document], Path | None]:
        """The user's examples with `lesson`, or the graph's own, and their file if one has all."""
        own, file = self._own_examples()
        if not (lesson := self.lesson() if lesson is None else lesson):
            return own, file
        # The user's own may be an earlier export of the same review.
        reviewed = {(each.id, each.text) for each in lesson}
        return [*(each for each in own if (each.id, each.text) not in reviewed), *lesson], None

    def _own_examples(self) -> tuple[list[Document], Path | None]:
        """The examples as their file has them now, and that file; or the graph's copy, and None."""
        if not (noted := self._noted("examples")):
            return [], None
        if not (path := self._copies / noted["copy"]).is_file():
            raise damaged(path, "it is missing")
        stored = _records_in(path)
        if not noted["source"]:
            return stored, None
        source = Path(self._whereabouts(noted))
        current = list(read_corpus(source)) if source.exists() else []
        is_related = not {each.text for each in stored}.isdisjoint(each.text for each in current)
        # After a move, a file that shares no example may only happen to have the same name.
        if not current or not (is_related or str(source) == noted["source"]):
            log.warning("%s is gone or has other examples; using the graph's copy", source)
            return stored, None
        return current, source

    def files(self) -> Iterator[str]:
        """Where the examples' files and the model's ontology were, and where they are now."""
        for noted in filter(None, map(self._noted, ("model", "examples"))):
            for file in noted["files"]:
                yield from (file, whereabouts(file, noted["home"], self._folder.path))

    def keep_model(self, model: Path | None) -> None:
        """Remember the user's own model, or with None, that the graph has the shipped one."""
        noted = None
        if model:
            noted = self._note(model, list(map(os.path.realpath, model.glob("*.nt"))))
            noted["digest"] = _model_digest(model)
        self._folder.update(model=noted)

    def keep_examples(self, examples: Sequence[Document], source: Path | None) -> None:
        """Remember some examples, or that there are none. Edits to `source` are followed."""
        if self._lesson.exists():
            log.warning("this choice of examples drops what the review taught; apply that again")
        noted = None
        if examples:
            records = _as_lines(examples)
            noted = self._note(source, sorted({each.source for each in examples if each.source}))
            noted["copy"] = f"{digest(records)}.jsonl"
            try:
                read_file(self._copies / noted["copy"])
            except (FileNotFoundError, GraphError):
                write_file(self._copies / noted["copy"], {}, records)
        self._folder.update(examples=noted)
        for path in self._copies.glob("*.jsonl"):
            if not noted or path.name != noted["copy"]:
                path.unlink()

    def keep_lesson(self, records: Sequence[Document]) -> None:
        """Remember a review's records in place of the last ones."""
        if records:
            write_file(self._lesson, {}, _as_lines(records))
        else:
            self._lesson.unlink(missing_ok=True)

    def erase_from_lesson(self, documents: Container[str]) -> None:
        """Drop the sentences of some documents. A record's id is its document's, `_` and a span."""
        records = self.lesson()
        self.keep_lesson([x for x in records if x.id.rpartition("_")[0] not in documents])

    def lesson(self) -> list[Document]:
        """The records of the review that was last applied."""
        return _records_in(self._lesson) if self._lesson.is_file() else []

    def _noted(self, name: str) -> dict[str, Any] | None:
        return getattr(self._folder.manifest(), name) if self._folder.exists() else None

    def _note(self, source: Path | None, files: list[str]) -> dict[str, Any]:
        path = source and os.path.realpath(source)
        return {"source": path, "home": self._folder.home, "files": files}

    def _whereabouts(self, noted: dict[str, Any]) -> str:
        return whereabouts(noted["source"], noted["home"], self._folder.path)


def _records_in(path: Path) -> list[Document]:
    return [Document.from_record(decode(path, line)) for line in read_file(path)[1].splitlines()]


def _as_lines(records: Sequence[Document]) -> bytes:
    return b"".join(encode(each.to_record()) for each in records)


def _model_digest(folder: Path) -> str | None:
    config = folder / "model.json"
    return digest(portable_bytes(config)) if config.is_file() else None
