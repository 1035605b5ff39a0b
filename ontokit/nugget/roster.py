"""The members of each stage, and the templates of the linear ones."""

from ontokit.nugget.cnn import Cnn
from ontokit.nugget.crf import Crf
from ontokit.nugget.lstm import Lstm
from ontokit.nugget.maxent import MaxEnt
from ontokit.nugget.member import REALIS, TRIGGER, TYPE, Learner
from ontokit.nugget.seeds import Seeds

MAXENT, SEEDS, ONTOED = "maxent", "seeds", "ontoed"

# In each list, the first group is the paper's (Tables 1, 2 and 4) and the second is ours.
_MAXENT_TRIGGER = """
    word[-2]word[-1]word[0] word[-1]word[0] word[0] word[0]word[+1] word[0]word[+1]word[+2]
    tag[-1]tag[0] tag[0] tag[0]tag[+1] stem[0] synset[0]

    stem[-1] stem[+1] stem[-2] stem[+2] relation[0]head[0] lemma[0]head[0] lemma[0]object[0]
    lemma[0]relation[0] object[0] subject[0] lemma[near] lemma[0]theme[0] position[0]
"""
_CRF_TRIGGER = """
    word[0] lemma[-2]lemma[-1]lemma[0] lemma[-1]lemma[0] lemma[0] lemma[0]lemma[+1]
    lemma[0]lemma[+1]lemma[+2] stem[0] synset[0]

    lemma[-1] lemma[+1] lemma[0]tag[0] tag[-1]tag[0]tag[+1] relation[0]head[0] lemma[0]head[0]
    lemma[0]object[0] object[0] subject[0] governor[0] tag[0]modal[0] lemma[sentence]
    lemma[0]theme[0] position[0]
"""
_MAXENT_TYPE = """
    word[0] stem[each] synset[each] word[-2]word[first] word[-1]word[first] word[last]word[+1]
    word[last]word[+2] nearest_entity[last]

    lemma[each] object[each] subject[each] head[each] lemma[near] lemma[sentence] topic
"""
_MAXENT_REALIS = """
    word[0] word[-2]word[first] word[-1]word[first] word[last]word[+1] word[last]word[+2] tag[0]
    suffix[each] modal[each]

    word[each] tag[each] word[-1] tense[last]modal[last] governor[last] subject[each]
    relation[last]tag[last] word[near] word[sentence] tag[sentence] entity[sentence]
    modal[sentence] position[first] topic
"""

ROSTER: dict[str, dict[str, tuple[Learner, str]]] = {
    TRIGGER: {MAXENT: (MaxEnt, _MAXENT_TRIGGER), "crf": (Crf, _CRF_TRIGGER), "lstm": (Lstm, "")},
    TYPE: {MAXENT: (MaxEnt, _MAXENT_TYPE), "cnn": (Cnn, ""), SEEDS: (Seeds, "")},
    REALIS: {MAXENT: (MaxEnt, _MAXENT_REALIS), "cnn": (Cnn, "")},
}
