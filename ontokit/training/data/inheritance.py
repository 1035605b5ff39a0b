"""Which of a new model's columns and outcomes are those of the model that it goes on from."""

from dataclasses import replace

import numpy as np

from ontokit.model.config import Config, Inventory
from ontokit.model.folder import Model
from ontokit.model.lexicon import Lexicon
from ontokit.model.pieces import Bools
from ontokit.ontology import type_key
from ontokit.population.known_types.catalogue import Catalogue
from ontokit.training.data.schema import Schema

_UNTUNED = 0.25  # A new type's threshold until it is tuned. With few records, it scores low.
_CONTINUES = 0.1  # The old model learnt mostly one-word triggers, and stays slow to extend one.

# The numbers of some things in the new model, and their numbers in the old one.
Matches = tuple[list[int], list[int]]


class Inheritance:
    """`config` has all that `model` predicts, and what the records label, which is in `own`.

    The old inventories come first, and `kept` has their old numbers. Each stays whole, or its
    wanted types would take the others' triggers. Only one that is labelled throughout is replaced.
    """

    def __init__(self, model: Model, own: Config, schema: Schema) -> None:
        self._model, self.own, self._schema = model, own, schema
        self._old = old = model.config
        # Serving has renamed some columns, and turned off the lexicon where it is not needed.
        self._stored = Model(model.folder).config
        self._taught = set(map(type_key, own.types))
        self.kept = [
            number
            for number, each in enumerate(old.inventories)
            if not self._taught.issuperset(map(type_key, each.types))
        ]
        self._names = self._kept_names()
        self.config = self._merged()

    @property
    def columns(self) -> Matches:
        """The columns that mean the same. A labelled type starts from its namesake."""
        old, config = self._old, self.config
        same = {config.types.index(name): old.types.index(was) for was, name in self._names.items()}
        same = {config.types.index(n): c for n, c in old.columns_of(config.types).items()} | same
        for number, columns in enumerate(config.type_columns):
            if sources := [same[c] for c in range(columns.start, columns.stop) if c in same]:
                inventory = int(old.column_groups[sources[0]])
                same[config.continuation_column(number)] = old.continuation_column(inventory)
        for number, value in enumerate(old.realis, old.realis_columns.start):
            same[config.realis_columns.start + config.realis.index(value)] = number
        return list(same), list(same.values())

    @property
    def outcomes(self) -> Matches:
        """As `columns`, for the scores of a pair. The first is "no relation"."""
        shared = [atom for atom in self.config.outcomes if atom in self._old.outcomes]
        ours, theirs = (
            [0, *(1 + config.outcomes.index(atom) for atom in shared)]
            for config in (self.config, self._old)
        )
        return ours, theirs

    @property
    def taught(self) -> Bools:
        """For each column, whether the records' labels bear on it."""
        config = self.config
        types = [type_key(name) in self._taught for name in config.types]
        continuations = [any(types[columns]) for columns in config.type_columns]
        return np.array([*types, *continuations, *[bool(self.own.realis)] * len(config.realis)])

    def finished(self, tuned: Config) -> Config:
        """The config to save. Dev labels few of the old types, so they keep their thresholds."""
        names = self._saved_names()
        count = len(self.kept)
        inventories = (
            replace(each, types=tuple(names[name] for name in each.types))
            for each in (*self.config.inventories[:count], *tuned.inventories[count:])
        )
        return replace(
            tuned,
            inventories=tuple(inventories),
            companions=tuple((names[a], names[b]) for a, b in tuned.companions),
            lent=tuple(
                (names[self._names[lender]], name)
                for lender, name in self._old.lent
                if lender in self._names and type_key(name) not in self._taught
            ),
        )

    def as_stored(self, tuned: Config) -> Config:
        """The config to save if no type is taught: the old one, but for the other heads."""
        old = self._stored
        return replace(
            tuned,
            inventories=old.inventories,
            companions=old.companions,
            lent=old.lent,
            ontology=old.ontology,
            root=old.root,
        )

    def lexicon(self, own: Lexicon) -> Lexicon:
        """The old model's counts for the kept inventories, and `own` for the others."""
        is_kept = self.config.column_groups < len(self.kept)
        new = own.moved({int(column): int(column) for column in np.flatnonzero(~is_kept)})
        if not (old := Model(self._model.folder).lexicon()):
            return new
        same = zip(*self.columns, strict=True)
        return new + old.moved({was: column for column, was in same if is_kept[column]})

    def _kept_names(self) -> dict[str, str]:
        """The new name of each kept type.

        A labelled type is taught in its old inventory if it has wanted rivals there. Otherwise it
        joins the user's other types, and its old column stays behind under another name.
        """
        wanted = self._schema.names
        names: dict[str, str] = {}
        for number in self.kept:
            keys = {name: type_key(name) for name in self._old.inventories[number].types}
            is_in_use = any(key in wanted and key not in self._taught for key in keys.values())
            for name, key in keys.items():
                if is_in_use or key not in self._taught:
                    names[name] = wanted.get(key, name)
                else:
                    names[name] = _set_aside(name, self._old)
        return names

    def _saved_names(self) -> dict[str, str]:
        """An untaught built-in type that was renamed is reserved, as `ontoevent:Attack`.

        So the model goes on serving every built-in ontology, and any mapping to one.
        """
        catalogue = Catalogue(self._model)
        names = {name: name for name in self.config.types}
        for column, was in enumerate(self._old.types):
            name, title = self._names.get(was), catalogue.title(column)
            if name and name != self._stored.types[column] and type_key(name) not in self._taught:
                is_free = ":" in title and title not in names.values()
                names[name] = title if is_free else name
        return names

    def _merged(self) -> Config:
        old, own, names = self._old, self.own, self._names
        inventories = []
        for number in self.kept:
            each = self._stored.inventories[number]
            types = tuple(names[name] for name in old.inventories[number].types)
            # The old counts of words would pull against the user's labels.
            lexical = each.lexical and self._taught.isdisjoint(map(type_key, types))
            inventories.append(replace(each, types=types, lexical=lexical))
        kept_types = set(names.values())
        for each in own.inventories:
            if types := tuple(name for name in each.types if name not in kept_types):
                inventories.append(Inventory(types, _UNTUNED, continues=_CONTINUES))
        companions = {(names[a], names[b]) for a, b in old.companions if {a, b} <= names.keys()}
        relations = self._schema.main.relations
        outcomes = {atom for atom in old.outcomes if atom[0] in relations}.union(own.outcomes)
        thresholds = {n: cut for n, cut in old.link_thresholds.items() if n in dict(outcomes)}
        return replace(
            own,
            inventories=tuple(inventories),
            realis=tuple(sorted({*old.realis, *own.realis})),
            companions=tuple(sorted(companions.union(own.companions))),
            outcomes=tuple(sorted(outcomes)),
            far_thresholds=old.far_thresholds,
            crowding=old.crowding,
            link_thresholds=thresholds,
        )


def _set_aside(name: str, config: Config) -> str:
    while name in config.types:
        name = f"other:{name}"
    return name
