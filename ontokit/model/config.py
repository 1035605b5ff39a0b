"""What a model predicts, and how its scores become decisions: the content of `model.json`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontokit.ontology import EventType, type_key
from ontokit.ontology.event_types import distinct
from ontokit.ontology.vocabulary import BUILT_IN
from ontokit.reasoning.entailment import Atom

FORMAT = 2


@dataclass(frozen=True)
class Inventory:
    """Types that were labelled together, so that a label of one is evidence against the rest."""

    types: tuple[str, ...]
    threshold: float = 0.5
    lexical: bool = False  # whether the lexicon adjusts their scores
    continues: float = 0.5  # the threshold for a word to join the trigger before it


@dataclass(frozen=True)
class Config:
    """The network gives each word piece one probability a column.

    The columns are the types, then "continues a trigger" for each inventory, then the realis
    values. A pair of mentions gets one probability for "no relation" and one for each outcome.
    `companions` are the pairs of types that may share a trigger. `roles` are those of the role
    head, in its order, each with the least confidence of an argument. `lent` pairs a type with a
    class of the ontology that takes its events, though the type is not named for that class.
    """

    encoder: str
    inventories: tuple[Inventory, ...]
    ontology: str = "ontoevent"  # the default one: a built-in, or a file in the model's folder
    root: str | None = None
    window: int = 128
    revision: str | None = None
    realis: tuple[str, ...] = ()
    companions: tuple[tuple[str, str], ...] = ()
    lent: tuple[tuple[str, str], ...] = ()
    outcomes: tuple[Atom, ...] = ()
    link_thresholds: dict[str, float] = field(default_factory=dict)
    far_thresholds: dict[str, float] = field(default_factory=dict)
    crowding: dict[str, float] = field(default_factory=dict)
    roles: dict[str, float] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def types(self) -> tuple[str, ...]:
        return tuple(name for inventory in self.inventories for name in inventory.types)

    @cached_property
    def type_columns(self) -> tuple[slice, ...]:
        """The columns of each inventory's types."""
        ends = list(accumulate(len(inventory.types) for inventory in self.inventories))
        return tuple(map(slice, [0, *ends], ends))

    def heads_of(self, name: str) -> list[int]:
        """The columns whose events are those of the class `name`, however it is spelt."""
        return self._heads.get(type_key(name), [])

    def columns_of(self, names: Iterable[str]) -> dict[str, int]:
        """The first column of each of `names` that has any."""
        return {name: heads[0] for name in names if (heads := self.heads_of(name))}

    def namesakes(self, type: EventType) -> list[int]:
        """The columns that have the name of `type`.

        Built-in ontologies mean different things by one name. So a column may be reserved for one
        of them, as `news:Attack` is. That type then has no other.
        """
        reserved = type.iri.removeprefix(BUILT_IN).replace("#", ":")
        return [self.types.index(reserved)] if reserved in self.types else self.heads_of(type.name)

    def serving(self, types: Iterable[EventType]) -> "Config":
        """As `lending`, where each of `types` takes its namesakes."""
        return self.lending({each.name: self.namesakes(each) for each in distinct(types)})

    def lending(self, heads: Mapping[str, Sequence[int]]) -> "Config":
        """The same columns, named so that each class in `heads` has those and no others.

        A class's first column takes its name, unless an earlier class has that column first.
        """
        wanted = set(map(type_key, heads))
        owners = {own[0]: name for name, own in reversed(list(heads.items())) if own}
        renamed = {
            name: owners.get(column) or (f"other:{name}" if type_key(name) in wanted else name)
            for column, name in enumerate(self.types)
        }
        taken = {self.types[column] for own in heads.values() for column in own}

        def served(inventory: Inventory) -> Inventory:
            names = tuple(renamed[name] for name in inventory.types)
            in_use = not taken.isdisjoint(inventory.types)
            return replace(inventory, types=names, lexical=inventory.lexical and in_use)

        return replace(
            self,
            inventories=tuple(map(served, self.inventories)),
            companions=tuple((renamed[a], renamed[b]) for a, b in self.companions),
            lent=tuple(
                (renamed[self.types[column]], name)
                for name, own in heads.items()
                for column in own
                if owners.get(column) != name
            ),
        )

    @cached_property
    def _heads(self) -> dict[str, list[int]]:
        heads = {type_key(name): [column] for column, name in enumerate(self.types)}
        for lender, name in self.lent:
            heads.setdefault(type_key(name), []).append(self.types.index(lender))
        return heads

    @property
    def lexical(self) -> bool:
        return any(inventory.lexical for inventory in self.inventories)

    def continuation_column(self, inventory: int) -> int:
        return len(self.types) + inventory

    @property
    def realis_columns(self) -> slice:
        start = len(self.types) + len(self.inventories)
        return slice(start, start + len(self.realis))

    @property
    def columns(self) -> int:
        return int(self.realis_columns.stop)

    @cached_property
    def column_groups(self) -> NDArray[np.int64]:
        """The inventory of each column. Realis comes after the last one."""
        count = len(self.inventories)
        types = [number for number, each in enumerate(self.inventories) for _ in each.types]
        return np.array([*types, *range(count), *[count] * len(self.realis)], dtype=np.int64)
