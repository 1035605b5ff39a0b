"""A nugget model's folder: `model.json`, and the members' arrays in the subfolder that it names."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import msgspec
from safetensors.numpy import load_file

from ontokit.errors import ModelError
from ontokit.model.folder import CONFIG
from ontokit.nugget.ensemble import Ensemble
from ontokit.nugget.member import TYPE, Member, Task
from ontokit.nugget.roster import ONTOED, ROSTER
from ontokit.nugget.settings import Settings
from ontokit.nugget.vectors import WordVectors
from ontokit.nugget.voting import Rules
from ontokit.ontology import Ontology, type_key
from ontokit.versioned import portable_bytes, versioned_json

FORMAT = 1
METHOD = "nugget"
VECTORS = "vectors.safetensors"


@dataclass(frozen=True)
class NuggetConfig:
    """The content of `model.json`. Paths in it start at the model's folder."""

    members: str  # the subfolder
    ontology: str  # a built-in, or a file
    root: str | None
    labels: dict[str, tuple[str, ...]]
    templates: dict[str, dict[str, tuple[str, ...]]]  # by stage and member
    rules: Rules
    settings: Settings
    ontoed: str | None = None
    files: dict[str, str] = field(default_factory=dict)  # each one's SHA-256
    method: str = METHOD
    format: int = FORMAT


def read_config(folder: Path) -> NuggetConfig:
    """The config, once every file is found as it was written: CRFsuite does not check its own."""
    path = folder / CONFIG
    with versioned_json(path, FORMAT, ModelError) as stated:
        config = msgspec.convert(stated, NuggetConfig)
        for stage, weights in config.rules.weights.items():
            if unknown := weights.keys() - {ONTOED, *ROSTER[stage]}:
                raise ValueError(f"there is no member {min(unknown)!r}")
    for name, expected in config.files.items():
        if not (folder / name).is_file() or not _matches(folder / name, expected):
            raise ModelError(f"the model in {folder} lacks its file {name}, or that is damaged")
    return config


def checksum(path: Path) -> str:
    return sha256(portable_bytes(path)).hexdigest()


def _matches(path: Path, expected: str) -> bool:
    """A model that was trained on Windows may list the hash of a file with CRLF as it was."""
    return checksum(path) == expected or sha256(path.read_bytes()).hexdigest() == expected


def member_file(folder: Path, config: NuggetConfig, stage: str, name: str) -> Path:
    return folder / config.members / f"{stage}-{name}.safetensors"


def tasks(folder: Path, config: NuggetConfig, ontology: Ontology) -> dict[tuple[str, str], Task]:
    """The task of each member, by stage and name. The seeds are those of `ontology`."""
    vectors = WordVectors(load_file(folder / config.members / VECTORS))
    by_key = {type_key(each.name): each.seeds for each in ontology.types}
    seeds = {name: by_key.get(type_key(name), ()) for name in config.labels[TYPE]}
    return {
        (stage, name): Task(config.labels[stage], templates, seeds, vectors, config.settings)
        for stage, members in config.templates.items()
        for name, templates in members.items()
    }


def read_ensemble(folder: Path, config: NuggetConfig, ontology: Ontology) -> Ensemble:
    members: dict[str, dict[str, Member]] = {stage: {} for stage in ROSTER}
    for (stage, name), task in tasks(folder, config, ontology).items():
        state = load_file(member_file(folder, config, stage, name))
        members[stage][name] = ROSTER[stage][name][0](task, state)
    if config.ontoed:
        from ontokit.nugget.ontoed import ontoed_members

        for stage, member in ontoed_members(folder / config.ontoed, config.labels).items():
            members[stage][ONTOED] = member
    return Ensemble(config.labels, members, config.rules)
