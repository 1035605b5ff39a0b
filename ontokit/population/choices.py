"""Which ontology, model and examples to read with: the user's choice, or else the graph's."""

import os
import re
from collections.abc import Sized
from dataclasses import dataclass, replace
from pathlib import Path

from ontokit.corpus import Document, Source, read_corpus
from ontokit.corpus.streams import is_named
from ontokit.errors import CorpusError
from ontokit.graph import EventGraph
from ontokit.graph.store.snapshot import Batch
from ontokit.model.folder import SHIPPED
from ontokit.ontology import Ontology

# How format 1 names the model of its time, when it had learned no types from the user.
_PLAIN_IN_FORMAT_1 = re.compile("ontoed-d428067277a6(-no-links)?")


@dataclass(frozen=True)
class Choices:
    """None means that no choice has been made."""

    ontology: Ontology | None
    model: Path | None
    examples: list[Document] | None
    examples_file: Path | None = None  # Where the examples are, if their edits can be followed.
    examples_recalled: bool = False  # Whether they are the graph's own copy.

    @classmethod
    def given(
        cls,
        ontology: Ontology | str | Path | None,
        model: str | Path | None,
        examples: Source | None,
    ) -> "Choices":
        """What the user named."""
        if isinstance(ontology, str | Path):
            ontology = Ontology.load(ontology)
        folder = Path(model).expanduser() if model else None
        if folder == Path("default") and not folder.is_dir():
            folder = SHIPPED
        if isinstance(examples, str | os.PathLike):
            if is_named(file := Path(examples)) or file.is_dir():
                return cls(ontology, folder, _read(file), file)
        elif isinstance(examples, Sized) and not len(examples):
            return cls(ontology, folder, [])
        return cls(ontology, folder, None if examples is None else _read(examples))

    def completed(self, graph: EventGraph) -> "Choices":
        """With the graph's own choice wherever the user has made none."""
        if not graph.exists():
            return self
        settings = graph.reading_settings
        choices = replace(
            self, ontology=self.ontology or graph.ontology, model=self.model or settings.model()
        )
        if self.examples is None:
            examples, file = settings.examples()
            if examples:
                return replace(
                    choices, examples=examples, examples_file=file, examples_recalled=not file
                )
        return choices

    def reads_like(self, other: "Choices", ontology: Ontology) -> bool:
        """Whether a detector made from `other`, which has `ontology`, will do for these too."""
        if (self.model or SHIPPED) != (other.model or SHIPPED):
            return False
        if (self.examples or []) != (other.examples or []):
            return False
        if self.ontology is None:
            return other.ontology is None
        return self.ontology.digest == ontology.digest

    def remember(self, graph: EventGraph) -> None:
        """Make the model and the examples the graph's own. Its writer must be open."""
        settings = graph.reading_settings
        if self.model:
            settings.keep_model(None if self.model.samefile(SHIPPED) else self.model)
        if self.examples is not None and not self.examples_recalled:
            settings.keep_examples(self.examples, self.examples_file)

    def spares(self, batch: Batch, *, stages_chosen: bool) -> str | None:
        """Why a batch is not to be read again: it owes something to a choice that is not known."""
        if batch.model and "+" in batch.model and not stages_chosen:
            return "they were read with stages; give those again, or `stages=[]` to drop them"
        if batch.home or self.model or self.examples is not None:
            return None
        if batch.model and not _PLAIN_IN_FORMAT_1.fullmatch(batch.model):
            return (
                "an earlier release may have read them with --model or --examples, and did not "
                "record those; name them once, or read again with --no-examples"
            )
        return None


def _read(examples: Source) -> list[Document]:
    from ontokit.population.new_types.examples import within_limit

    if not (records := within_limit(read_corpus(examples))):
        raise CorpusError("the examples hold no record; --no-examples says that there are none")
    return records
