"""When events happened: time expressions, their values, and the dates that a story implies."""

from ontokit.population.times.stage import Times

__all__ = ["Times"]
