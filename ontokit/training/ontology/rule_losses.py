"""Rule losses (OntoED's Eq 10), compiled from the same rules as the closure.

All forms are ψ-weighted means of -log F, where F is the truth value of a rule or a grounding.
The paper's min-max F is 0 for the worst grounding and 0/0 for a lone one, so each form has its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor, nn

from ontokit.ontology.axioms import Axiom, Inverse
from ontokit.reasoning.rules import rules_of
from ontokit.reasoning.walks import Step

KINDS = ("sub", "inverse", "transitive")  # The order of ψ.

BELIEVED = 0.5  # The least truth value of a link that is believed.
_FLOOR = 1e-6  # The least truth value, which keeps its logarithm finite.
_MOST_PATHS = 100_000  # A long chain has more groundings than memory holds, so some stand for all.


@dataclass(frozen=True)
class MatrixRule:
    """A walk along `body` gives `head`. Of R relations, r + R is relation r walked backwards."""

    axiom: Axiom
    kind: str
    body: tuple[int, ...]
    head: int


def compile_rules(axioms: Iterable[Axiom], relations: Sequence[str]) -> list[MatrixRule]:
    """The rules that speak only of `relations` and their inverses, shortest first.

    Equivalence counts as `sub`, symmetry as `inverse`, and a property chain as `transitive`.
    """
    axioms, count = tuple(axioms), len(relations)
    numbers = {iri: number for number, iri in enumerate(relations)}
    for pair in (axiom for axiom in axioms if isinstance(axiom, Inverse)):
        for one, other in ((pair.first, pair.second), (pair.second, pair.first)):
            if other.value in relations:
                numbers.setdefault(one.value, numbers[other.value] + count)

    def number(step: Step) -> int:
        return (numbers[step.property.value] + (count if step.backwards else 0)) % (2 * count)

    found: dict[tuple[tuple[int, ...], int], MatrixRule] = {}
    for axiom in axioms:
        for rule in rules_of(axiom):
            steps, last = rule.body, Step(rule.head)
            if rule.value is not None or any(
                s.property.value not in numbers for s in (*steps, last)
            ):
                continue
            if number(last) >= count:
                steps, last = tuple(step.reversed() for step in reversed(steps)), last.reversed()
            body, head = tuple(map(number, steps)), number(last)
            kind = "transitive" if len(body) > 1 else "inverse" if body[0] >= count else "sub"
            if body != (head,):
                found.setdefault((body, head), MatrixRule(axiom, kind, body, head))
    return sorted(found.values(), key=lambda rule: (len(rule.body), rule.body, rule.head))


class RuleLoss(nn.Module):
    """Eq 10 for one set of relations. Rules of one length are computed together."""

    bodies: Tensor  # [rules, longest body]
    heads: Tensor  # [rules]
    products: Tensor  # [rules, longest body or 2]
    targets: Tensor  # [rules]
    kinds: Tensor  # [3, rules]
    psi: Tensor  # [3]

    def __init__(
        self, axioms: Iterable[Axiom], relations: Sequence[str], psi: Sequence[float]
    ) -> None:
        super().__init__()
        self.rules = rules = compile_rules(axioms, relations)
        lengths = [len(rule.body) for rule in rules]
        self._groups = [(length, len(list(same))) for length, same in groupby(lengths)]
        count, width = len(relations), max([2, *lengths])
        identity = 2 * count
        # Table 1 writes an inverse as M1 M2 = I, and the other rules as a product of the body.
        sides = [
            ((r.body[0] - count, r.head), identity) if r.kind == "inverse" else (r.body, r.head)
            for r in rules
        ]

        def padded(rows: Iterable[tuple[int, ...]]) -> Tensor:
            return torch.tensor([[*row, *[identity] * (width - len(row))] for row in rows])

        buffers = {
            "bodies": padded(rule.body for rule in rules),
            "heads": torch.tensor([rule.head for rule in rules]),
            "products": padded(product for product, _ in sides),
            "targets": torch.tensor([target for _, target in sides]),
            "kinds": torch.tensor([[float(r.kind == kind) for r in rules] for kind in KINDS]),
            "psi": torch.tensor(psi, dtype=torch.float32),
        }
        for name, value in buffers.items():
            self.register_buffer(name, value, persistent=False)

    def matrix(self, left: Tensor, right: Tensor) -> Tensor:
        """Table 1's constraints on M = I + left rightᵀ, with F = 1 / (1 + ‖M† - M‡‖²).

        `left` and `right` are [relations, D, rank]. No D by D matrix is ever formed.
        """
        if not self.rules:
            return left.new_zeros(())
        nothing = torch.zeros_like(left[:1])
        us, vs = torch.cat([left, right, nothing]), torch.cat([right, left, nothing])
        first, *rest = self.products.unbind(1)
        u, v = us.index_select(0, first), vs.index_select(0, first)
        for step in rest:
            # (I + u vᵀ)(I + a bᵀ) = I + u vᵀ + (a + u vᵀ a) bᵀ
            a, b = us.index_select(0, step), vs.index_select(0, step)
            u, v = torch.cat([u, a + u @ (v.mT @ a)], -1), torch.cat([v, b], -1)
        u = torch.cat([u, -us.index_select(0, self.targets)], -1)
        v = torch.cat([v, vs.index_select(0, self.targets)], -1)
        losses = ((u.mT @ u) * (v.mT @ v)).sum((1, 2)).clamp(min=0).log1p()
        return self._mean(losses, torch.ones_like(losses))

    def grounded(self, truth: Tensor, scored: Tensor | None = None) -> Tensor:
        """The rules on truth values [relations, ..., n, n], with F = min(1, φ(head) / φ(body)).

        A body's truth is the product along its truest path, so that transitivity costs nothing
        where φ(a,b) φ(b,c) ≤ φ(a,c) for every b. Each grounding counts as much as its body is true.
        """
        if not self.rules or not truth.numel():
            return truth.new_zeros(())
        pairs = ~torch.eye(truth.shape[-1], dtype=torch.bool, device=truth.device)
        table = (truth * pairs).clamp(min=_FLOOR).log()
        table = torch.cat([table, table.mT])
        walks = []
        groups = self.bodies.split([size for _, size in self._groups])
        for (length, _), steps in zip(self._groups, groups, strict=True):
            walk = table.index_select(0, steps[:, 0])
            for step in range(1, length):
                walk = _truest(walk, table.index_select(0, steps[:, step]))
            walks.append(walk)
        body = torch.cat(walks)
        weights = (body.detach().exp() - 2 * _FLOOR).relu()
        weights = weights * (pairs if scored is None else pairs & scored)
        losses = weights * (body - table.index_select(0, self.heads)).relu()
        return self._mean(losses.flatten(1).sum(1), weights.flatten(1).sum(1))

    def believed(self, truth: Tensor, scored: Tensor) -> Tensor:
        """The rules on truth values [relations, n, n], over the groundings with believed premises.

        A conclusion must be as true as its weakest premise, which is what makes it pass every
        threshold that they pass. Doubtful premises are left out: to satisfy those, a network makes
        all links equally likely.
        """
        if not self.rules:
            return truth.new_zeros(())
        table = torch.cat([truth, truth.mT])
        believed, table = table >= BELIEVED, table.clamp(min=_FLOOR).log()
        gaps = []
        for rule in self.rules:
            first, *rest = rule.body
            starts, ends = believed[first].nonzero().T
            weakest = table[first][starts, ends]
            for step in rest:
                longer = believed[step][ends].nonzero()
                paths, following = longer[:: 1 + len(longer) // _MOST_PATHS].T
                weakest = torch.minimum(weakest[paths], table[step][ends[paths], following])
                starts, ends = starts[paths], following
            gaps.append((weakest - table[rule.head][starts, ends]).relu()[scored[starts, ends]])
        sums = torch.stack([each.sum() for each in gaps])
        return self._mean(sums, sums.new_tensor([len(each) for each in gaps]))

    def _mean(self, losses: Tensor, weights: Tensor) -> Tensor:
        totals = (self.kinds * torch.stack([losses, weights])[:, None]).sum(-1)
        return (self.psi * totals[0] / totals[1].clamp(min=1)).sum()


def _truest(first: Tensor, second: Tensor) -> Tensor:
    """The best first[a, b] + second[b, c] over b. Only the best has a gradient, so it is n²."""
    with torch.no_grad():
        best = (first[..., :, None, :] + second.mT.contiguous()[..., None, :, :]).max(-1).indices
    return first.gather(-1, best) + second.gather(-2, best)
