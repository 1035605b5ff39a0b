"""What each of a model's columns means, and which columns a name or a mapping leads to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from ontokit.model.folder import Model
from ontokit.model.onnx_backend import OnnxBackend
from ontokit.ontology import EventType, Ontology, type_key
from ontokit.ontology.event_types import Match, MatchKind
from ontokit.ontology.mappings import FRAME, INVERSE
from ontokit.ontology.vocabulary import BUILT_IN, namespace_of

# Where several have a type of one name, the name means the first. MAVEN's types are the loosest.
BUILT_INS = ("ontoevent", "news", "maven")


class Catalogue:
    """`types` holds what each column means, and `trained` the types of the model's ontology."""

    def __init__(self, model: Model) -> None:
        model = Model(model.folder)  # A served model has the same columns under other names.
        self._model, self.config = model, model.config
        source = model.config.ontology
        self.trained = built_in_types(source) if source in BUILT_INS else model.ontology().types
        self.types = _column_types(model.config.types, self.trained)
        self._columns = {each.iri: column for column, each in self.types.items()}
        self._named: dict[str, list[int]] = defaultdict(list)
        for column, name in enumerate(model.config.types):
            if ":" not in name or column in self.types:
                self._named[type_key(name.rpartition(":")[2])].append(column)
        for columns in self._named.values():
            columns.sort(key=lambda column: _rank(model.config.types[column]))
        # For each target, the columns that are mapped to it, and what each is to the target.
        self._linked: dict[str, dict[int, MatchKind]] = defaultdict(dict)
        for column, each in self.types.items():
            for kind, target in (*_implied(each, self.named(each.name) == column), *each.mappings):
                self._linked[target.casefold()][column] = INVERSE.get(kind, kind)

    @cached_property
    def backend(self) -> OnnxBackend:
        """The network, which is loaded only if a class has examples to try on a head."""
        return OnnxBackend(self._model)

    def column(self, iri: str) -> int | None:
        """The column of the type that has this IRI."""
        return self._columns.get(iri)

    def named(self, name: str) -> int | None:
        """The column that a class with this name is taken to mean."""
        return next(iter(self._named.get(type_key(name), ())), None)

    def title(self, column: int) -> str:
        """What to call a column's type: `news:Flood` if it is a built-in one."""
        iri = self.types[column].iri if column in self.types else ""
        if iri.startswith(BUILT_IN):
            return iri.removeprefix(BUILT_IN).replace("#", ":")
        return self.config.types[column]

    def follow(self, match: Match) -> dict[int, MatchKind]:
        """The columns that a class's mapping leads to, and what each is to the class."""
        if (column := self.column(match.target)) is not None:
            return {column: match.kind}
        linked = self._linked.get(match.target.casefold(), {})
        chains = {column: _chain(match.kind, kind) for column, kind in linked.items()}
        return {column: kind for column, kind in chains.items() if kind}


@cache
def built_in_types(name: str) -> tuple[EventType, ...]:
    """The types of a built-in ontology, as it is shipped."""
    return Ontology.load(name).types


def _column_types(names: Sequence[str], trained: Sequence[EventType]) -> dict[int, EventType]:
    """A column is named for a type of the model's ontology, or else for a built-in one."""
    by_name: dict[str, EventType] = {}
    for source in reversed(BUILT_INS):
        for each in built_in_types(source):
            by_name[each.name] = by_name[f"{source}:{each.name}"] = each
    own = {type_key(each.name): each for each in trained}
    found = (own.get(type_key(name)) or by_name.get(name) for name in names)
    return {column: each for column, each in enumerate(found) if each}


def _rank(name: str) -> int:
    """A column that is reserved for a built-in ontology comes after one that is not."""
    source = name.rpartition(":")[0]
    return BUILT_INS.index(source) if source else -1


def _implied(type: EventType, has_its_name: bool) -> Iterator[Match]:
    """A built-in type is under its supertype and, as in MAVEN, is named for its frame if any."""
    if type.iri.startswith(BUILT_IN):
        yield from (Match("broad", namespace_of(type.iri) + name) for name in type.parents)
        if has_its_name:
            yield Match("close", FRAME + type.name.replace("-", "_"))


def _chain(first: MatchKind, second: MatchKind) -> MatchKind | None:
    """What two mappings say together. Two types that are under one target may be unrelated."""
    kinds = {first, second} - {"exact", "close"}
    return None if len(kinds) > 1 else next(iter(kinds), "close")
