"""Types that a model was not trained on, learnt in seconds from their words and a few examples."""

from ontokit.population.new_types.finder import NewTypes
from ontokit.population.new_types.learning import learn_types

__all__ = ["NewTypes", "learn_types"]
