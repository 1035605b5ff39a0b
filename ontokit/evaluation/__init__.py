"""Precision, recall and F1 of triggers, types, realis and links."""

from ontokit.evaluation.comparison import evaluate
from ontokit.evaluation.scores import Score, ScoreReport
from ontokit.evaluation.tac import TacReport

__all__ = ["Score", "ScoreReport", "TacReport", "evaluate"]
