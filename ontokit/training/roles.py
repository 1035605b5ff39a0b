"""The last step of training: the role head learns the labelled roles, and keeps those it knew."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from ontokit.corpus import Argument, Document
from ontokit.model.pieces import Pieces
from ontokit.model.roles import Name, read_roles
from ontokit.model.torch.network import TorchBackend
from ontokit.model.torch.role_head import RoleHead
from ontokit.population.english.background import background
from ontokit.population.extractor import Extractor, locate
from ontokit.training.data.role_targets import RoleTargets
from ontokit.training.data.schema import Schema
from ontokit.training.role_fitting import fit_roles, tune_roles
from ontokit.training.settings import Settings

_UNTUNED = 0.3
_RATE = 4e-3
# With no labels for it, the head has only to follow the middle layer, if that has moved.
_REHEARSAL_EPOCHS, _REHEARSAL_RATE = 2, 3e-4


def add_roles(
    backend: TorchBackend,
    teacher: TorchBackend | None,
    schema: Schema,
    train: Sequence[Document],
    dev: Sequence[Document],
    settings: Settings,
    checkpoint: Path,
) -> dict[str, float]:
    """Give `backend` a role head and its config the roles, if there are any. Returns dev's scores.

    `teacher` is the model that training went on from.
    """
    labelled = {a.role for each in train for event in each.events for a in event.arguments or ()}
    known = teacher.config.roles if teacher else {}
    roles = known | dict.fromkeys(sorted(labelled - known.keys()), _UNTUNED)
    if not roles:
        return {}
    torch.manual_seed(settings.seed)
    head = RoleHead(backend.width, len(roles)).to(backend.network.radius.device)
    backend.network.roles, backend.config = head, replace(backend.config, roles=roles)
    names: Sequence[list[Name]] = ()
    if teacher and teacher.network.roles:
        for name, weight in teacher.network.roles.state_dict().items():
            head.state_dict()[name][: len(weight)] = weight  # The new roles' rows come last.
        if not labelled and _have_same_middle(backend, teacher):
            head.eval()
            return {}
        train, names = _completed(train, labelled, teacher, schema)
    epochs, rate = settings.role_epochs, _RATE
    if not labelled:
        epochs, rate = min(epochs, _REHEARSAL_EPOCHS), _REHEARSAL_RATE
    source = RoleTargets(backend, train, names)
    fit_roles(head, [(source, 1)], epochs, rate, checkpoint, settings.seed)
    if not labelled or not dev:
        return {}
    cuts = zip(roles, tune_roles(head, RoleTargets(backend, dev)), strict=True)
    tuned = {role: best for role, best in cuts if best and role in labelled}
    thresholds = roles | {role: cut for role, (cut, _) in tuned.items()}
    backend.config = replace(backend.config, roles=thresholds)
    return {role: score for role, (_, score) in tuned.items()}


def _have_same_middle(backend: TorchBackend, teacher: TorchBackend) -> bool:
    """It is frozen in training, but it is another layer if the encoder has been cut short."""
    pieces = Pieces(background()[:1], teacher.tokenizer)
    with torch.no_grad():
        ids = torch.from_numpy(pieces.ids[None]).to(teacher.network.radius.device)
        return torch.allclose(backend.network(ids)[2], teacher.network(ids)[2], atol=1e-4)


def _completed(
    documents: Sequence[Document], labelled: set[str], teacher: TorchBackend, schema: Schema
) -> tuple[list[Document], list[list[Name]]]:
    """The documents with the teacher's arguments wherever they have no labels, and their names."""
    pieces = Pieces([each.text for each in documents], teacher.tokenizer)
    words, found = Extractor(teacher, schema.main).mentions(pieces)
    located = [
        locate(pieces, text, each) + [(at, replace(event, type=None)) for at, event in found[text]]
        for text, each in enumerate(documents)
    ]
    triggers = sorted({position for own in located for position, _ in own})
    fillers, names = read_roles(teacher, pieces, words.middle, triggers)
    # A guess on an event of a labelled type would teach that it lacks the user's own roles.
    taught = {e.type for each in documents for e in each.events if e.type and e.arguments}
    completed = []
    for document, own in zip(documents, located, strict=True):
        given = [e for e in document.events if e.arguments is not None or e.type in taught]
        events = []
        for position, event in own:
            guessed = [Argument(*each[:3]) for each in fillers[position]]
            if event.arguments is not None:
                guessed = [*event.arguments, *(a for a in guessed if a.role not in labelled)]
            elif any(each.start < event.end and event.start < each.end for each in given):
                continue
            events.append(replace(event, arguments=tuple(guessed)))
        completed.append(replace(document, events=tuple(events)))
    return completed, names
