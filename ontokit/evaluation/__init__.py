"""Precision, recall and F1 of triggers, types, realis, links, roles, dates, places and clusters."""

from ontokit.evaluation.comparison import evaluate
from ontokit.evaluation.scores import Score, ScoreReport
from ontokit.evaluation.tac import TacReport

__all__ = ["Score", "ScoreReport", "TacReport", "evaluate"]
