"""Labelled records in, a model folder out. Only this package uses torch."""

from ontokit.training.run import train
from ontokit.training.settings import Settings

__all__ = ["Settings", "train"]
