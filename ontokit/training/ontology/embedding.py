"""The ontology embedding: a matrix for each relation, over the prototypes (OntoED's Eq 6 to 10)."""

from collections.abc import Collection, Iterable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, normalize

from ontokit.reasoning.lifting.type_links import Link
from ontokit.training.ontology.learned import SHARPNESS
from ontokit.training.ontology.rule_losses import RuleLoss
from ontokit.training.ontology.type_graph import TypeGraph
from ontokit.training.settings import Settings

RANK = 16  # A few dozen links cannot fix D² numbers, so M = I + U Vᵀ with U and V this narrow.
UNLABELLED_KEEP = 0.5  # At most: without labels, a type's own row only tells it from its siblings.
SAMPLE = 48  # Nodes that the rules are grounded on in one step, as there are n³ groundings.


class OntologyEmbedding(nn.Module):
    """Learns how types relate. `graph` names the relations and nodes of its tensors.

    With K prototypes of size D there are N nodes, the supertypes coming last, and R relations.
    """

    links: Tensor  # [R, N, N]: 1 where head, relation and tail are a triple
    lifted: Tensor  # [R, N, N]: the triples that were lifted from mentions
    balance: Tensor  # [R, N, N]: each cell's share of the ontology loss
    senders: Tensor  # [K, R * N]: the triples that end in each type
    neighbours: Tensor  # [K, N]: the same, summed over the relations
    keep: Tensor  # [K, 1]: λ for each type
    members: Tensor  # [N - K, K]: the types that each supertype starts from

    def __init__(
        self, graph: TypeGraph, dimension: int, settings: Settings, described: Collection[str] = ()
    ) -> None:
        """The `described` types have a prototype worth keeping, even without labels."""
        super().__init__()
        self.form, self._keep, self._described = settings.rules, settings.keep, described
        self.rules = RuleLoss(graph.axioms, graph.relations, settings.psi)

        # Each matrix starts near the identity, so a neighbour's prototype is useful from the start.
        shape = (len(graph.relations), dimension, RANK)
        self.left = nn.Parameter(torch.randn(shape) * 0.3 / dimension**0.5)
        self.right = nn.Parameter(torch.randn(shape) * 0.3 / dimension**0.5)
        self.threshold = nn.Parameter(torch.full((len(graph.relations), 1, 1), 0.5))
        self.offsets = nn.Parameter(torch.zeros(len(graph.below), dimension))
        self.relink(graph)

    def relink(self, graph: TypeGraph) -> None:
        """Take the links of `graph`, which has the same nodes. Checkpoints keep each epoch's."""
        self.graph = graph
        for name, value in _buffers(graph, self._keep, self._described).items():
            self.register_buffer(name, value.to(self.left.device))

    def propagate(self, prototypes: Tensor) -> Tensor:
        """Eq 6 and 7: mix each prototype [K, D] with the direction of its neighbours' mean.

        Types without labels receive but do not send. One with no sender stays as it is.
        """
        with torch.autocast(prototypes.device.type, enabled=False):
            nodes = self._nodes(prototypes)
            count, size = self.links.shape[:2]
            received = self.senders.view(-1, count, size).transpose(0, 1) @ (nodes @ self.left)
            message = self.neighbours @ nodes + torch.einsum("rkc,rdc->kd", received, self.right)
            return normalize(self.keep * prototypes + (1 - self.keep) * normalize(message))

    def truth(self, prototypes: Tensor) -> Tensor:
        """φ(head, relation, tail) for every triple, as [R, N, N]."""
        return self._logits(prototypes).sigmoid()

    def losses(self, prototypes: Tensor) -> tuple[Tensor, Tensor]:
        """Eq 8, with every other pair of types as a negative, and Eq 10."""
        with torch.autocast(prototypes.device.type, enabled=False):
            logits = self._logits(prototypes)
            ontology = binary_cross_entropy_with_logits(
                logits, self.links, self.balance, reduction="sum"
            )
            if self.form == "matrix":
                return ontology, self.rules.matrix(self.left, self.right)
            if self.form == "none":
                return ontology, logits.new_zeros(())
            if self.training:
                some = torch.rand(logits.shape[1], device=logits.device).argsort()[:SAMPLE]
                logits = logits.index_select(1, some).index_select(2, some)
            return ontology, self.rules.grounded(logits.sigmoid())

    def stored(self, prototypes: Tensor) -> "StoredEmbedding":
        supertypes = self._nodes(prototypes)[len(prototypes) :]
        weights = {name: getattr(self, name) for name in ("left", "right", "threshold")}
        return StoredEmbedding(weights | {"supertypes": supertypes})

    def names(self) -> dict[str, Any]:
        """What the rows of the stored weights stand for, and the lifted links."""
        nodes, relations = self.graph.nodes, self.graph.relations
        lifted = [(nodes[h], relations[r], nodes[t]) for r, h, t in self.lifted.nonzero().tolist()]
        return {"relations": relations, "supertypes": list(self.graph.below), "lifted": lifted}

    def _nodes(self, prototypes: Tensor) -> Tensor:
        prototypes = prototypes.float()
        supertypes = normalize(normalize(self.members @ prototypes) + self.offsets)
        return torch.cat([prototypes, supertypes])

    def _logits(self, prototypes: Tensor) -> Tensor:
        nodes = self._nodes(prototypes)
        scaled = nodes * SHARPNESS
        shared = scaled @ nodes.T - SHARPNESS * self.threshold
        return torch.baddbmm(shared, scaled @ self.left, (nodes @ self.right).mT)


class StoredEmbedding(nn.Module):
    """The weights that a model keeps of its embedding. Its prototypes are already propagated."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        for name, weight in weights.items():
            self.register_buffer(name, weight.detach().clone())

    def propagate(self, prototypes: Tensor) -> Tensor:
        return prototypes


def adjacency(graph: TypeGraph, links: Iterable[Link]) -> Tensor:
    """[R, N, N], true for each of `links`."""
    number = {name: number for number, name in enumerate(graph.nodes)}
    table = torch.zeros(len(graph.relations), len(number), len(number), dtype=torch.bool)
    cells = [(graph.relations.index(r), number[h], number[t]) for h, r, t in links]
    table[torch.tensor(cells, dtype=torch.long).view(-1, 3).unbind(1)] = True
    return table


def _buffers(graph: TypeGraph, keep: float, described: Collection[str]) -> dict[str, Tensor]:
    number = {name: number for number, name in enumerate(graph.nodes)}
    types = graph.nodes[: len(graph.nodes) - len(graph.below)]
    links = adjacency(graph, graph.links).float()

    # Every relation weighs the same, half on its triples and half on the pairs that are not.
    others = (1 - links) * (1 - torch.eye(len(number))) * links.amax((1, 2), keepdim=True)
    balance = sum(part / part.sum((1, 2), keepdim=True).clamp(min=1) for part in (links, others))
    assert isinstance(balance, Tensor)

    members = torch.zeros(len(graph.below), len(types))
    for row, below in enumerate(graph.below.values()):
        members[row, [number[name] for name in below & graph.labelled or below]] = 1
    sends = [not graph.labelled.isdisjoint(graph.below.get(name, [name])) for name in graph.nodes]
    senders = (links * torch.tensor(sends)[:, None]).permute(2, 0, 1)[: len(types)]
    informed = graph.labelled.union(described)
    own = torch.tensor([keep if n in informed else min(keep, UNLABELLED_KEEP) for n in types])
    return {
        "links": links,
        "lifted": adjacency(graph, (each.link for each in graph.lifted)),
        "balance": balance / balance.sum().clamp(min=1),
        "senders": senders.flatten(1).contiguous(),
        "neighbours": senders.sum(1),
        "keep": torch.where(senders.any((1, 2)), own, 1.0)[:, None],
        "members": members,
    }
