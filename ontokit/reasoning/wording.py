"""The old name of `Entailment`, until the graph's modules have left it."""

from ontokit.reasoning.entailment import Entailment


class Wording(Entailment):
    standard = Entailment.canonical
