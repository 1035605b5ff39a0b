"""`train`: reads the records, trains, and puts the model in its folder whole or not at all."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from ontokit import nugget
from ontokit.corpus import Source
from ontokit.errors import ModelError
from ontokit.evaluation.contamination import warn_of_known_types, warn_of_shared_text
from ontokit.extras import missing_extra
from ontokit.model.folder import CONFIG, FILES, WORK, Model
from ontokit.ontology import Ontology
from ontokit.population.known_types import served
from ontokit.training.data.holdout import hold_out
from ontokit.training.data.schema import Schema
from ontokit.training.job import Job
from ontokit.training.settings import MINILM, Settings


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

    It goes on from the folder `model`, or from our own model, unless `settings` start afresh.
    `dev`, or else a tenth of the records, picks the best epoch and the thresholds. Given several
    ontologies, the model serves each. Called again after an interruption, it goes on from the last
    finished epoch. Where the records find their types better as examples, the model holds them.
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
    if settings.afresh and not (settings.encoder or model):
        settings = replace(settings, encoder=MINILM)
    if settings.teachers and not settings.encoder:
        raise ModelError("teachers start afresh, so they need an encoder to be named")
    output = Path(output).expanduser()
    ours = (output / CONFIG).exists() or (output / WORK).exists()
    if not ours and any((output / name).exists() for name in FILES):
        raise ModelError(f"{output} is not a model, but has files that one would overwrite")

    start = None if settings.encoder else Model(model)
    if start and output.resolve() == start.folder.resolve():
        raise ModelError(f"{output} holds the model to go on from; write the new one elsewhere")
    ontology = ontology or (start.default_ontology() if start else "ontoevent")
    named = [ontology] if isinstance(ontology, Ontology | str | Path) else ontology
    schema = Schema([each if isinstance(each, Ontology) else Ontology.load(each) for each in named])
    start = start and served(start, *schema.ontologies)
    records = schema.checked(sources)
    documents = [document for source in records for document in source]
    if not any(d.relations or any(event.type for event in d.events) for d in documents):
        raise ModelError("the training records have no typed events and no relations")
    held_out = schema.checked([dev] if isinstance(dev, str | Path) else dev)
    if start:
        warn_of_known_types(start.config, documents, "the records")
    warn_of_shared_text(documents, [document for source in held_out for document in source])
    labelled, held_out = (records, held_out) if held_out else hold_out(records, settings.seed)
    Job(schema, records, labelled, held_out, settings, start).run(output)
    return output
