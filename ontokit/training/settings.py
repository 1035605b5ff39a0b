"""Everything that can be chosen about training. Equations are those of the OntoED paper."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ontokit.errors import ModelError

MINILM = "sentence-transformers/all-MiniLM-L6-v2"

_SHARES = ("teacher_share", "gamma", "keep", "balance")
_WEIGHTS = ("alpha", "beta", "descriptions", "consistency")


@dataclass(frozen=True)
class Settings:
    # A name on the hub, or a folder, to start afresh from. Without one, a trained model goes on.
    encoder: str | None = None
    afresh: bool = False  # if neither an encoder nor a model is named, start from `MINILM`
    layers: int | None = None  # keep only the encoder's first layers
    epochs: int = 5
    patience: int = 3  # epochs without a better dev score before training stops
    learning_rate: float = 2e-4  # for an encoder 384 wide; one twice as wide gets a quarter
    batch_size: int = 64  # sentences in a step; a small corpus gets fewer
    link_batch: int = 4  # documents whose pairs join a step, at most
    role_epochs: int = 12  # of the role head alone, after the rest is trained
    seed: int = 0
    # Whether the model may hold the records as examples, if its types are found better so.
    as_examples: bool = True

    # With teachers, that many whole encoders are trained first, and the model learns their mean.
    teachers: int = 0
    teacher_epochs: int = 5
    teacher_share: float = 0.85  # the teachers' share of a target that has a label too

    # A new type's label, seeds and definition count as this many labelled triggers.
    descriptions: float = 8.0
    consistency: float = 2.0  # the weight of the axioms on predicted links, in any of the text
    balance: float = 0.5  # at 1, every type's triggers weigh the same in all; at 0, every trigger

    # Eq 11 is alpha * (gamma * triggers + (1 - gamma) * pairs) + beta * ontology + rules.
    alpha: float = 2.0
    gamma: float = 0.5
    beta: float = 0.0
    keep: float = 1.0  # lambda of Eq 7: how much of a prototype is its own
    psi: tuple[float, float, float] = (0.5, 0.5, 1.0)  # sub-property, inverse, transitive
    rules: Literal["none", "matrix", "grounded"] = "none"
    inference: bool = False  # learn also from the links between types that the axioms give
    lifting: bool = False  # lift predicted links between mentions too, as each epoch begins
    unlabelled_types: bool = False  # give prototypes to types without labels

    # The least confidence of a link that is written, by relation. Others are tuned on dev.
    link_thresholds: dict[str, float] = field(default_factory=dict)
    far_thresholds: dict[str, float] = field(default_factory=dict)  # for mentions far apart
    crowding: dict[str, float] = field(default_factory=dict)  # how fast thresholds rise in a crowd

    def __post_init__(self) -> None:
        sizes = ("epochs", "batch_size", "link_batch", "teacher_epochs", "role_epochs", "layers")
        for name in ("learning_rate", *sizes):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise ModelError(f"the setting {name} must be above 0, not {value}")
        for name in ("patience", "seed", "teachers", *_WEIGHTS):
            if not (value := getattr(self, name)) >= 0:
                raise ModelError(f"the setting {name} must be 0 or more, not {value}")
        shares = {name: getattr(self, name) for name in _SHARES}
        for name, value in (shares | self.link_thresholds).items():
            if not 0 <= value <= 1:
                raise ModelError(f"the setting for {name} must be between 0 and 1, not {value}")

    @classmethod
    def paper(cls, **changes: Any) -> "Settings":
        """The paper's method with the weights of its section 4.3, but for any `changes`.

        Unless a model is named it starts afresh, as our own has already learned MAVEN.
        """
        plain = cls(afresh=True, descriptions=0.0, consistency=0.0, balance=0.0)
        weights = replace(plain, alpha=1.5, gamma=0.5, beta=1.0, keep=0.5, psi=(0.5, 0.5, 1.0))
        return replace(replace(weights, rules="matrix", inference=True, lifting=True), **changes)

    @property
    def learns_ontology(self) -> bool:
        return self.beta > 0 or self.keep < 1 or self.rules == "matrix"
