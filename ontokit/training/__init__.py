"""Labelled records in, a model folder out. Only this package uses torch."""

from ontokit.training.data.shots import k_shot
from ontokit.training.ontology.learned import LearnedOntology
from ontokit.training.run import train
from ontokit.training.settings import Settings

__all__ = ["LearnedOntology", "Settings", "k_shot", "train"]
