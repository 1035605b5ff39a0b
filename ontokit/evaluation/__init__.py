"""Precision, recall and F1 of triggers, types, realis and links."""

from ontokit.evaluation.comparison import evaluate
from ontokit.evaluation.scores import Report, Score
from ontokit.evaluation.tac import TacReport

__all__ = ["Report", "Score", "TacReport", "evaluate"]
