"""Text in; events and their links out."""

from ontokit.population.populator import Populator, Summary

__all__ = ["Populator", "Summary"]
