"""Finds the person, group or thing that a user names."""

from dataclasses import dataclass

import polars as pl

from ontokit.corpus import Argument
from ontokit.corpus.records import AGENT
from ontokit.errors import GraphError
from ontokit.graph.browsing.search import is_actor
from ontokit.graph.browsing.state import SearchableView
from ontokit.graph.rdf.referents import entity_iri

_SPELLINGS = 8


@dataclass(frozen=True)
class ShownEntity:
    """`actor` is what a filter needs: its IRI, or the name if no one entity has that."""

    actor: str
    names: list[str]  # As the documents spell it, the commonest first.
    roles: dict[str, int]  # How many mentions have it in each general role.


def entity(now: SearchableView, name: str) -> ShownEntity:
    """The entity with an IRI or a name, or else all participants that have the name in theirs."""
    actors = now.mentions.actors
    iri = entity_iri(Argument(AGENT, 0, 0, name, entity=name), "", now.ontology.individuals)
    actor = iri if iri and (actors["entity"] == iri).any() else name
    rows = actors.filter(is_actor(now.view, actor))
    if rows.is_empty():
        raise GraphError(f"no event has {name} as a participant")
    names = rows.group_by("name").len().sort("len", "name", descending=[True, False])["name"]
    roles = rows.group_by("role").agg(pl.col("key").n_unique()).sort("role")
    return ShownEntity(actor, names.head(_SPELLINGS).to_list(), dict(roles.rows()))
