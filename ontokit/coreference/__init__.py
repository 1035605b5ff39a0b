"""Groups mentions into the real events that they speak of, within and across documents."""

from ontokit.coreference.decisions import Step
from ontokit.coreference.evidence import explain
from ontokit.coreference.grouping import Grouping, group
from ontokit.coreference.summaries import Key, Summary, summarise

__all__ = ["Grouping", "Key", "Step", "Summary", "explain", "group", "summarise"]
