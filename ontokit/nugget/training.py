"""Trains each member in turn, saves it at once, and tunes the ensemble on dev."""

import logging
import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from random import Random

import msgspec
from safetensors.numpy import save

from ontokit.atomic import write_whole
from ontokit.corpus import Document, Source
from ontokit.errors import ModelError
from ontokit.model.folder import CONFIG, FILES, ONTOLOGY, Model
from ontokit.nugget.examples import Tagged, combinations, examples
from ontokit.nugget.folder import (
    FORMAT,
    METHOD,
    VECTORS,
    NuggetConfig,
    checksum,
    member_file,
    read_ensemble,
    tasks,
)
from ontokit.nugget.member import REALIS, TAGS, TRIGGER, TYPE
from ontokit.nugget.roster import ONTOED, ROSTER, SEEDS
from ontokit.nugget.settings import Settings
from ontokit.nugget.tagging import pipeline, tag
from ontokit.nugget.tuning import tune
from ontokit.nugget.vectors import read_vectors
from ontokit.nugget.voting import Rules
from ontokit.nugget.wordnet import wordnet
from ontokit.ontology import Ontology
from ontokit.population.new_types.examples import read_labelled

log = logging.getLogger(__name__)

_SUBFOLDER = re.compile(rf"{METHOD}-({ONTOED}-)?[0-9a-f]{{12}}")


def fit(
    sources: Sequence[Source],
    dev: Sequence[Source],
    ontology: Ontology,
    output: Path,
    settings: Settings,
) -> None:
    """Members that an earlier call finished on the same records and settings are kept."""
    _check(output)
    pipeline(), wordnet()
    ontoed = Model(settings.ontoed) if settings.ontoed else None
    train = [document for source in sources for document in read_labelled(source, ontology)]
    held_out = [document for source in dev for document in read_labelled(source, ontology)]
    if not dev:
        Random(settings.seed).shuffle(train)
        held_out, train = train[: len(train) // 10], train[len(train) // 10 :]
    if not any(event.type for each in train if each.complete for event in each.events):
        raise ModelError("the nugget method needs complete records with typed events")
    config = _prepare(train, held_out, ontology, output, settings)
    if ontoed:
        config = replace(config, ontoed=f"{METHOD}-{ONTOED}-{ontoed.digest}")
        for name in FILES:
            if (ontoed.folder / name).is_file():
                write_whole(output / str(config.ontoed) / name, (ontoed.folder / name).read_bytes())

    tagged = _tagged(held_out)
    dev_examples, train_examples = examples(tagged, config.labels), None
    for (stage, name), task in tasks(output, config, ontology).items():
        if not (path := member_file(output, config, stage, name)).exists():
            train_examples = train_examples or examples(_tagged(train), config.labels)
            log.info("training the %s member %s", stage, name)
            learner, _ = ROSTER[stage][name]
            write_whole(path, save(learner.fit(task, train_examples[stage], dev_examples[stage])))

    log.info("tuning the ensemble")
    ensemble = read_ensemble(output, config, ontology)
    weights = {s: {n: 1.0 for n in own if n != SEEDS} for s, own in ensemble.members.items()}
    rules = Rules(weights, combinations=combinations(train))
    _finish(
        output, replace(config, rules=tune(replace(ensemble, rules=rules), tagged, dev_examples))
    )


def _check(output: Path) -> None:
    if output.exists() and not output.is_dir():
        raise ModelError(f"{output} is a file; a model needs a folder")
    path = output / CONFIG
    if path.exists() and f'"method": "{METHOD}"'.encode() not in path.read_bytes():
        raise ModelError(f"{output} has a {CONFIG} that is no nugget model's; name another folder")


def _tagged(documents: list[Document]) -> Tagged:
    log.info("tagging %d documents", len(documents))
    return [(document, tag(document)) for document in documents]


def _prepare(
    train: list[Document], dev: list[Document], ontology: Ontology, output: Path, settings: Settings
) -> NuggetConfig:
    """Starts the members' subfolder, which is named for all that they depend on."""
    realis = sorted({event.realis for each in train for event in each.events if event.realis})
    labels = {TRIGGER: TAGS, TYPE: tuple(each.name for each in ontology.types), REALIS: (*realis,)}
    templates = {
        stage: {name: tuple(own.split()) for name, (_, own) in members.items()}
        for stage, members in ROSTER.items()
        if labels[stage]
    }
    vectors = save(read_vectors(settings))
    # A model says nothing of the machine that it was trained on.
    settings = replace(settings, ontoed=None, glove=settings.glove and Path(settings.glove).name)
    records = [[(each.text, each.events, each.complete) for each in part] for part in (train, dev)]
    job = repr((FORMAT, settings, templates, ontology.types, records)).encode() + vectors
    members = f"{METHOD}-{sha256(job).hexdigest()[:12]}"
    write_whole(output / members / VECTORS, vectors)
    if not isinstance(source := ontology.source, str):
        source = f"{members}/{ONTOLOGY}"
        write_whole(output / source, *(f"{triple} .\n".encode() for triple in ontology.triples))
    return NuggetConfig(members, source, ontology.root, labels, templates, Rules({}), settings)


def _finish(output: Path, config: NuggetConfig) -> None:
    """Writing the config replaces an earlier model in one step. Its subfolders go afterwards."""
    own = [output / name for name in (config.members, config.ontoed) if name]
    paths = sorted(path for folder in own for path in folder.glob("[!.]*"))
    files = {path.relative_to(output).as_posix(): checksum(path) for path in paths}
    stated = msgspec.json.encode(replace(config, files=files))
    write_whole(output / CONFIG, msgspec.json.format(stated))
    for folder in output.iterdir():
        if _SUBFOLDER.fullmatch(folder.name) and folder not in own:
            shutil.rmtree(folder)
