"""Everything that can be chosen about training the nugget system."""

from dataclasses import dataclass

from ontokit.errors import ModelError


@dataclass(frozen=True)
class Settings:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"  # whose word vectors are used
    glove: str | None = None  # a file of word vectors to use instead
    ontoed: str | None = None  # the folder of an OntoED model that joins as a member

    # The networks. The paper has 200 dimensions, a width of 250 and 400 kernels.
    dimensions: int = 128  # wider word vectors are reduced to this
    width: int = 96  # of each LSTM layer in each direction, and of the CNN's hidden layers
    kernels: int = 128
    dropout: float = 0.4
    learning_rate: float = 2e-3
    epochs: int = 10
    patience: int = 2  # epochs without a better dev loss before a network stops
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("dimensions", "width", "kernels", "learning_rate", "epochs", "patience"):
            if not getattr(self, name) > 0:
                raise ModelError(f"the setting {name} must be above 0")
        if not 0 <= self.dropout < 1 or self.seed < 0:
            raise ModelError("dropout must be from 0 to below 1, and the seed 0 or more")
