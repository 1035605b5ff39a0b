"""Looks a place up by its name, for a person to choose among its namesakes."""

from ontokit.corpus import Place
from ontokit.population.places.gazetteer import gazetteer
from ontokit.population.places.senses import senses


def find_places(name: str) -> list[Place]:
    """The likeliest come first. After a comma may come a region or a country: "Paris, Texas"."""
    known = gazetteer()
    own, *around = (part.strip() for part in name.split(","))
    areas = [{each.row for each in senses(part)} for part in around if part]
    inside = (x for x in senses(own) if all(not rows.isdisjoint(x.areas) for rows in areas))
    return [known.place(each.row) for each in inside]
