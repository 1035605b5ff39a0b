"""The recipe's third phase: fits the role head, and leaves the rest of the network as it is."""

import logging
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

log = logging.getLogger("ontokit.recipe")

EPOCHS, RATE = 14, 4e-3
# One threshold for all the roles, chosen on the dev splits.
THRESHOLD = 0.3
# The share of each public corpus that an epoch reads.
SHARES = {"meantime-roles": 4, "qanom": 1.5, "propbank-ewt": 1, "geneva-roles": 1}


def add_roles(backend: TorchBackend, data: Path, work: Path) -> None:
    """Give the network of `backend` a role head, and its config the roles."""
    torch.manual_seed(0)
    network = backend.network
    backend.config = replace(backend.config, roles=dict.fromkeys(ROLES, THRESHOLD))
    network.roles = RoleHead(backend.width, len(ROLES)).to(network.radius.device)
    news, written = corpora.news_roles(data, "train"), corpora.news_roles(data, "written")
    sources = [
        (RoleTargets(backend, news, _names(news, work)), 1),
        (RoleTargets(backend, [each for each in written if each.events]), 0.5),
    ]
    for corpus, share in SHARES.items():
        documents = map(role_corpora.shortened, role_corpora.read(data, corpus, "train"))
        sources.append((RoleTargets(backend, list(documents)), share))
    fit_roles(network.roles, sources, EPOCHS, RATE, work / "roles.pt")


def _names(documents: list[Document], work: Path) -> list[list[Name] | None]:
    """Those of every other sentence, since the tagger is slow."""
    found: list[list[Name] | None] = [None] * len(documents)
    found[::2] = names.label([each.text for each in documents[::2]], work)
    return found
