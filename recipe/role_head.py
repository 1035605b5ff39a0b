"""Fits the role head, and leaves the rest of the network as it is."""

from dataclasses import replace
from pathlib import Path

import corpora
import names
import role_corpora
import torch

from ontokit.corpus import Document
from ontokit.corpus.records import ROLES
from ontokit.model.roles import Name
from ontokit.model.torch.network import TorchBackend
from ontokit.model.torch.role_head import RoleHead
from ontokit.training.data.role_targets import RoleTargets
from ontokit.training.role_fitting import fit_roles

EPOCHS, RATE = 14, 4e-3
# Chosen on the dev splits of news and of the public corpora together.
THRESHOLDS = dict.fromkeys(ROLES, 0.4)
SHARES = {"meantime-roles": 4, "qanom": 1.5, "propbank-ewt": 1, "geneva-roles": 1}


def sources(data: Path) -> list[tuple[list[Document], float]]:
    """Each source, with the share of it that an epoch reads. Our labels on news come first."""
    written = [each for each in corpora.news_roles(data, "written") if each.events]
    others = [(public(data, corpus), share) for corpus, share in SHARES.items()]
    return [(corpora.news_roles(data, "train"), 1), (written, 0.5), *others]


def public(data: Path, corpus: str) -> list[Document]:
    return list(map(role_corpora.shortened, role_corpora.read(data, corpus, "train")))


def add_roles(
    backend: TorchBackend, labelled: list[tuple[list[Document], float]], work: Path
) -> None:
    """Give the network of `backend` a role head, and its config the roles."""
    torch.manual_seed(0)
    network = backend.network
    backend.config = replace(backend.config, roles=THRESHOLDS)
    network.roles = RoleHead(backend.width, len(THRESHOLDS)).to(network.radius.device)
    (news, share), *others = labelled
    targets = [(RoleTargets(backend, news, _names(news, work)), share)]
    targets += ((RoleTargets(backend, documents), share) for documents, share in others)
    fit_roles(network.roles, targets, EPOCHS, RATE, work / "roles.pt")


def _names(documents: list[Document], work: Path) -> list[list[Name] | None]:
    """Those of every other sentence, since the tagger is slow."""
    found: list[list[Name] | None] = [None] * len(documents)
    found[::2] = names.label([each.text for each in documents[::2]], work)
    return found
