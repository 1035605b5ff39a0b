"""What a model predicts, and how its scores become decisions: the content of `model.json`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontokit.ontology import EventType, type_key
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
    head, in its order, each with the least confidence of an argument.
    """

    encoder: str
    inventories: tuple[Inventory, ...]
    ontology: str = "ontoevent"  # the default one: a built-in, or a file in the model's folder
    root: str | None = None
    window: int = 128
    revision: str | None = None
    realis: tuple[str, ...] = ()
    companions: tuple[tuple[str, str], ...] = ()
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

    def columns_of(self, names: Iterable[str]) -> dict[str, int]:
        """The column of each of `names` that is one of the types, however it is spelt."""
        columns = {type_key(name): column for column, name in enumerate(self.types)}
        return {name: columns[key] for name in names if (key := type_key(name)) in columns}

    def serving(self, types: Iterable[EventType]) -> "Config":
        """The same columns, named so that `columns_of` gives each of `types` the right one.

        Built-in ontologies mean different things by one name. So a column may be reserved for one
        of them, as `news:Attack` is. It then takes the name `Attack` from any other column.
        """
        renamed: dict[str, str] = {}
        wanted = set()
        for each in types:
            reserved = each.iri.removeprefix(BUILT_IN).replace("#", ":")
            if reserved in self.types and type_key(each.name) not in wanted:
                renamed[reserved] = each.name
            wanted.add(type_key(each.name))
        for name, column in self.columns_of(list(renamed.values())).items():
            renamed[self.types[column]] = f"other:{name}"

        def served(inventory: Inventory) -> Inventory:
            names = tuple(renamed.get(name, name) for name in inventory.types)
            in_use = not wanted.isdisjoint(map(type_key, names))
            return replace(inventory, types=names, lexical=inventory.lexical and in_use)

        companions = tuple((renamed.get(a, a), renamed.get(b, b)) for a, b in self.companions)
        return replace(
            self, inventories=tuple(map(served, self.inventories)), companions=companions
        )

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
