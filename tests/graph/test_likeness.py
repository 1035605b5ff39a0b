"""Which occurrences are suggested for a merge."""

import polars as pl

from ontokit.corpus import Place
from ontokit.graph.browsing.event_table import TableBuilder
from ontokit.graph.browsing.likeness import likeliest

CONGO = (Place("Congo", 203312, "CD"),)
EVENTS = [  # Its type, day, place and agent.
    ("Attack", "2026-03-03", Place("Goma", 216281, "CD", within=CONGO), "M23"),
    ("Attack", "2020-03-03", Place("Goma", 216281, "CD", within=CONGO), "M23"),
    ("Attack", "2026-03-03", None, "Thieves"),
    ("Attack", "2026-02-27", Place("Beni", 217831, "CD", within=CONGO), "M23"),
    ("Arrest", "2026-03-03", Place("Goma", 216281, "CD", within=CONGO), "M23"),
    ("Attack", None, None, "Thieves"),
]


def test_suggestions_go_by_type_then_time_then_what_they_share():
    builder = TableBuilder({})
    for key, (name, day, place, agent) in enumerate(EVENTS):
        builder.add(key, [name], "actual", (day, None), place)
        builder.add_actor(key, "agent", None, agent, agent)
    table = builder.table()
    assert likeliest(table, 0, 8, None) == [3, 2, 5, 1]
    assert likeliest(table, 0, 8, pl.Series([0, 4, 1])) == [1, 4]
    assert likeliest(table, 5, 1, None) == [2]
