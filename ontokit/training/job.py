"""Makes the model that `train` was asked for, in a folder that an interrupted run goes on in."""

import json
import logging
import shutil
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from safetensors.numpy import save

from ontokit.cores import limited_pools
from ontokit.corpus import Document
from ontokit.model.folder import (
    CONFIG,
    EXAMPLES,
    EXAMPLES_ONTOLOGY,
    FILES,
    LEXICON,
    ONTOLOGY,
    WORK,
    Model,
    write_config,
)
from ontokit.ontology import Ontology
from ontokit.population.stored_examples import stored_examples
from ontokit.training import as_examples
from ontokit.training.data.schema import Schema, plain
from ontokit.training.settings import Settings

log = logging.getLogger(__name__)

Sources = list[list[Document]]


@dataclass(frozen=True)
class Job:
    """The records have their text as stored. `dev` may have been held out of `records`."""

    schema: Schema
    records: Sources
    train: Sources
    dev: Sources
    settings: Settings
    start: Model | None

    def run(self, output: Path) -> None:
        """Put the model in `output`, whole or not at all."""
        digests = [each.detection_digest for each in self.schema.ontologies]
        inputs = repr((self.settings, self._origin, self.train, self.dev, digests))
        work = output / WORK / sha256(inputs.encode()).hexdigest()[:12]
        try:
            made = self._best(work)
        except KeyboardInterrupt:
            log.warning("stopped; the same command goes on from the last finished epoch")
            raise
        # The config is deleted first and written last, so a half-replaced model never loads.
        (output / CONFIG).unlink(missing_ok=True)
        for name in FILES:
            (output / name).unlink(missing_ok=True)
            if (made / name).exists():
                (made / name).replace(output / name)
        shutil.rmtree(output / WORK)
        if (output / EXAMPLES).exists():
            log.warning(
                "the model finds your types from the records as examples, so %s holds their text; "
                "the setting `as_examples = false` trains on them instead",
                output / EXAMPLES,
            )

    @property
    def _origin(self) -> str | None:
        return self.start.digest if self.start else None

    def _best(self, work: Path) -> Path:
        start, ontologies = self.start, self.schema.ontologies
        # What the old model knew from examples is not in its network, so they are learned again.
        records, dev = as_examples.teaching(_joined(self.records)), _joined(self.dev)
        inherited = stored_examples(start, *ontologies, but=records) if start else []
        examples = [*inherited, *records]
        sources = [*self.train, *self.schema.checked([inherited])] if inherited else self.train
        if not (start and self.settings.as_examples and as_examples.can_be_examples(examples)):
            return self._network(sources, work / "trained")
        if not as_examples.too_few_to_train(examples, dev):
            trained = self._network(sources, work / "trained")
            rivals = trained, start.folder, ontologies, as_examples.teaching(_joined(self.train))
            if not as_examples.examples_win(*rivals, dev):
                return trained
        return self._with_examples(start, examples, work / "examples")

    def _with_examples(self, start: Model, examples: list[Document], folder: Path) -> Path:
        """The old model finds the triggers as it did, and its other heads learn their labels."""
        folder.mkdir(parents=True, exist_ok=True)
        for name in FILES:
            if name != EXAMPLES_ONTOLOGY and (start.folder / name).exists():
                shutil.copyfile(start.folder / name, folder / name)
        if learns := any(map(_labels_more_than_types, _joined(self.train))):
            self._network(self.train, folder, heads_only=True)
        lines = (json.dumps(each.to_record()) + "\n" for each in as_examples.bare(examples))
        (folder / EXAMPLES).write_text("".join(lines), encoding="utf-8", newline="\n")
        stated = json.loads((folder / CONFIG).read_bytes())
        # Of the old model's record, only the names of its relation matrices still hold.
        kept = {k: v for k, v in stated.get("training", {}).items() if learns or k == "embedding"}
        stated["training"] = kept | self._history(self.records)
        stated["examples"] = _keep(self.schema.main, folder / EXAMPLES_ONTOLOGY)
        write_config(folder, stated)
        return folder

    def _network(self, sources: Sources, folder: Path, heads_only: bool = False) -> Path:
        # These take seconds to import, and a fault in the records should not wait for them.
        from ontokit.training.export import export
        from ontokit.training.trainer import Trainer

        folder.mkdir(parents=True, exist_ok=True)
        splits = plain(sources), plain(self.dev)
        trainer = Trainer(self.schema, *splits, self.settings, self.start, heads_only=heads_only)
        with limited_pools():
            network, config = trainer.run(folder)
        config = replace(config, training=config.training | self._history(sources))
        if not heads_only:
            config = replace(config, **_keep(self.schema.main, folder / ONTOLOGY))
        if config.lexical:
            (folder / LEXICON).write_bytes(save(asdict(trainer.lexicon.in_use(config))))
        pieces = trainer.dataset.pieces
        export(network, config, trainer.encoder, pieces, folder, self.start, heads_only)
        return folder

    def _history(self, sources: Sources) -> dict[str, Any]:
        documents = _joined(sources)
        return {
            "started_from": self._origin,
            "documents": len(documents),
            "events": sum(len(each.events) for each in documents),
            "settings": asdict(self.settings),
        }


def _keep(ontology: Ontology, path: Path) -> dict[str, Any]:
    """How a model's config names `ontology`. It is written to `path`, unless it is built in."""
    if isinstance(ontology.source, str):
        return {"ontology": ontology.source, "root": None}
    lines = (f"{triple} .\n" for triple in ontology.triples)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    return {"ontology": path.name, "root": ontology.root}


def _labels_more_than_types(record: Document) -> bool:
    return bool(record.relations) or any(event.realis or event.arguments for event in record.events)


def _joined(sources: Sources) -> list[Document]:
    return [document for source in sources for document in source]
