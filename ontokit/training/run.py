"""`train`: reads the records, trains, and puts the model in its folder whole or not at all."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from safetensors.numpy import save

from ontokit import nugget
from ontokit.cores import limited_pools
from ontokit.corpus import Document, Source
from ontokit.errors import ModelError
from ontokit.extras import missing_extra
from ontokit.model.folder import CONFIG, FILES, LEXICON, ONTOLOGY, WORK, Model
from ontokit.ontology import Ontology
from ontokit.population.known_types import served
from ontokit.training.data.holdout import hold_out
from ontokit.training.data.schema import Schema
from ontokit.training.settings import Settings

log = logging.getLogger(__name__)


def train(
    *sources: Source,
    output: str | Path,
    dev: Sequence[Source] | str | Path = (),
    ontology: Ontology | str | Path | Sequence[Ontology | str | Path] | None = None,
    model: str | Path | None = None,
    method: str = "ontoed",
    settings: "Settings | nugget.Settings | None" = None,
) -> Path:
    """Train on labelled records, and write to `output` a model that `Populator` loads.

    It goes on from the folder `model`, or from our own model, unless `settings` name an encoder.
    `dev`, or else a tenth of the records, picks the best epoch and the thresholds. Given several
    ontologies, the model serves each. Called again after an interruption, it goes on from the last
    finished epoch.
    """
    if method == "nugget":
        if model:
            raise ModelError("the nugget method always starts afresh, so it takes no model")
        chosen = ontology or "ontoevent"
        return nugget.train(*sources, output=output, dev=dev, ontology=chosen, settings=settings)
    if method != "ontoed":
        raise ModelError(f"the method is ontoed or nugget, not {method!r}")
    if not isinstance(settings := settings or Settings(), Settings):
        raise ModelError("the ontoed method takes an `ontokit.training.Settings`")
    if not all(map(find_spec, ("torch", "transformers", "onnxscript"))):
        raise ModelError(missing_extra("training", "train"))
    if settings.encoder and model:
        raise ModelError("give a model to go on from or an encoder to start afresh from, not both")
    if settings.teachers and not settings.encoder:
        raise ModelError("teachers start afresh, so they need an encoder to be named")
    output = Path(output).expanduser()
    ours = (output / CONFIG).exists() or (output / WORK).exists()
    if not ours and any((output / name).exists() for name in FILES):
        raise ModelError(f"{output} is not a model, but has files that one would overwrite")

    start = None if settings.encoder else Model(model)
    if start and output.resolve() == start.folder.resolve():
        raise ModelError(f"{output} holds the model to go on from; write the new one elsewhere")
    ontology = ontology or (start.ontology() if start else "ontoevent")
    named = [ontology] if isinstance(ontology, Ontology | str | Path) else ontology
    schema = Schema([each if isinstance(each, Ontology) else Ontology.load(each) for each in named])
    start = start and served(start, *schema.ontologies)
    labelled = schema.read(sources)
    documents = [document for source in labelled for document in source]
    if not any(d.relations or any(event.type for event in d.events) for d in documents):
        raise ModelError("the training records have no typed events and no relations")
    held_out = schema.read([dev] if isinstance(dev, str | Path) else dev)
    if not held_out:
        labelled, held_out = hold_out(labelled, settings.seed)
    _fit(schema, labelled, held_out, settings, start, output)
    return output


def _fit(
    schema: Schema,
    labelled: list[list[Document]],
    held_out: list[list[Document]],
    settings: Settings,
    start: Model | None,
    output: Path,
) -> None:
    # These take seconds to import, and a fault in the records should not wait for them.
    from ontokit.training.export import export
    from ontokit.training.trainer import Trainer

    trainer = Trainer(schema, labelled, held_out, settings, start)
    origin = start and start.digest
    job = repr(
        (
            settings,
            origin,
            labelled,
            held_out,
            [each.detection_digest for each in schema.ontologies],
        )
    )
    work = output / WORK / sha256(job.encode()).hexdigest()[:12]
    work.mkdir(parents=True, exist_ok=True)
    try:
        with limited_pools():
            network, config = trainer.run(work)
    except KeyboardInterrupt:
        log.warning("stopped; the same command goes on from the last finished epoch")
        raise

    events = sum(len(document.events) for source in labelled for document in source)
    made = {"started_from": origin, "documents": sum(map(len, labelled)), "events": events}
    config = replace(config, training={**made, **config.training, "settings": asdict(settings)})
    if isinstance(source := schema.main.source, str):
        config = replace(config, ontology=source)
    else:
        lines = (f"{triple} .\n" for triple in schema.main.triples)
        (work / ONTOLOGY).write_text("".join(lines), encoding="utf-8", newline="\n")
        config = replace(config, ontology=ONTOLOGY, root=schema.main.root)
    if config.lexical:
        (work / LEXICON).write_bytes(save(asdict(trainer.lexicon)))
    export(network, config, trainer.encoder, trainer.dataset.pieces, work)
    # The config is deleted first and written last, so a half-replaced model never loads.
    (output / CONFIG).unlink(missing_ok=True)
    for name in FILES:
        (output / name).unlink(missing_ok=True)
        if (work / name).exists():
            (work / name).replace(output / name)
    shutil.rmtree(output / WORK)
