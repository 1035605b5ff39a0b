"""`train`: reads the records, trains, and puts the model in its folder whole or not at all."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from ontokit.corpus import Source
from ontokit.errors import ModelError
from ontokit.ontology import Ontology
from ontokit.population.model import CONFIG, FILES, ONTOLOGY
from ontokit.training.settings import Settings

_WORK = ".training"


def train(
    *sources: Source,
    output: str | Path,
    dev: Sequence[Source] | str | Path = (),
    ontology: Ontology | str | Path | Sequence[Ontology | str | Path] = "ontoevent",
    settings: Settings | None = None,
) -> Path:
    """Train on labelled records, and write to `output` a model that `Populator` loads.

    `dev` picks the best epoch and the thresholds. Given several ontologies, the model serves each
    of them. Called again after an interruption, it goes on from the last finished epoch.
    """
    if not all(map(find_spec, ("torch", "transformers", "onnxscript"))):
        raise ModelError("training needs the extra `train`: in a checkout, pip install '.[train]'")
    from ontokit.training.export import export
    from ontokit.training.schema import Schema
    from ontokit.training.trainer import Trainer

    settings, output = settings or Settings(), Path(output)
    ours = (output / CONFIG).exists() or (output / _WORK).exists()
    if not ours and any((output / name).exists() for name in FILES):
        raise ModelError(f"{output} is not a model, but has files that one would overwrite")
    named = [ontology] if isinstance(ontology, Ontology | str | Path) else ontology
    schema = Schema([each if isinstance(each, Ontology) else Ontology.load(each) for each in named])
    labelled = schema.read(sources)
    held_out = schema.read([dev] if isinstance(dev, str | Path) else dev)
    trainer = Trainer(schema, labelled, held_out, settings)

    job = repr((settings, labelled, held_out, [each.digest for each in schema.ontologies]))
    work = output / _WORK / sha256(job.encode()).hexdigest()[:12]
    work.mkdir(parents=True, exist_ok=True)
    network, config = trainer.run(work)

    counts = {"documents": len(trainer.lessons.documents)}
    counts["events"] = sum(len(document.events) for document in trainer.lessons.documents)
    config = replace(config, training={**counts, **config.training, "settings": asdict(settings)})
    if isinstance(source := schema.main.source, str):
        config = replace(config, ontology=source)
    else:
        lines = (f"{triple} .\n" for triple in schema.main.triples)
        (work / ONTOLOGY).write_text("".join(lines), encoding="utf-8")
        config = replace(config, ontology=ONTOLOGY, root=schema.main.root)
    export(network, config, trainer.encoder, trainer.lessons, work)
    # The config goes first and comes back last, so a half-replaced model never loads.
    (output / CONFIG).unlink(missing_ok=True)
    for name in FILES:
        (output / name).unlink(missing_ok=True)
        if (work / name).exists():
            (work / name).replace(output / name)
    shutil.rmtree(output / _WORK)
    return output
