"""Reads a label such as School closure as two conditions: something closes, and it is a school."""

import numpy as np

from ontokit.model.pieces import Bools, Ints
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.meanings import Meanings

# The least cosines of a word with what happens, and with what it happens to.
_ACTION, _THING = 0.6, 0.46


def lacks_its_thing(meanings: Meanings, forms: Forms, rows: Ints, types: Ints) -> Bools:
    """For each pair of a word and a type: whether the word is the action, of some other thing.

    That is so if no word of its sentence is like the label's thing, or like the definition.
    """
    wanted, types = np.unique(types, return_inverse=True)
    words = forms.meanings[:, :-1].astype(np.float64) * forms.is_content[:, None]
    actions, things = meanings.halves[:, wanted]
    is_action = words @ actions.T >= _ACTION
    likeness = np.maximum(words @ things.T, words @ meanings.topics[2, wanted].T)
    is_thing = (likeness >= _THING) & ~is_action
    starts = np.flatnonzero(np.diff(forms.sentence, prepend=-1))
    has_thing = np.logical_or.reduceat(is_thing[forms.form], starts)
    sentences = np.searchsorted(starts, rows, "right") - 1
    lacks: Bools = is_action[forms.form[rows], types] & ~has_thing[sentences, types]
    return lacks
