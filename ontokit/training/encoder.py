"""The pretrained encoder that a model starts from."""

from pathlib import Path

from huggingface_hub import try_to_load_from_cache
from safetensors.numpy import load_file
from tokenizers import Tokenizer, pre_tokenizers
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from ontokit.errors import ModelError
from ontokit.model.folder import BASE_WEIGHTS, TOKENIZER
from ontokit.model.hub import published_file
from ontokit.model.pieces import load_tokenizer
from ontokit.model.weights import Tensors

_WINDOW = 128


class Encoder:
    """A BERT-family encoder, by its name on the hub or from a folder.

    `revision` is set when a model can later fetch the very same weights and tokenizer, and so need
    not hold them.
    """

    def __init__(self, name: str, revision: str | None = None) -> None:
        self.name = str(Path(name).resolve()) if Path(name).is_dir() else name
        self._wanted = revision
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            self._config = AutoConfig.from_pretrained(name, revision=revision)
            for file in (BASE_WEIGHTS, TOKENIZER):  # A damaged one is mended before it is read.
                self._cached(file)
            self.load(layers=1)
            tokenizer = AutoTokenizer.from_pretrained(name, revision=revision).backend_tokenizer
        except (OSError, ValueError, AttributeError) as error:
            raise ModelError(f"cannot load the encoder {name!r}: {error}") from None
        self.window = min(_WINDOW, getattr(self._config, "max_position_embeddings", 512) - 4)
        self.revision: str | None = None
        self._weights: Path | None = None
        cached = [self._cached(BASE_WEIGHTS), self._cached(TOKENIZER)]
        if _splits_punctuation(tokenizer) and cached[0] and cached[1]:
            self._weights, self.revision = cached[0], cached[0].parent.name
            tokenizer = Tokenizer.from_file(str(cached[1]))
        elif not _splits_punctuation(tokenizer):
            steps = filter(None, [tokenizer.pre_tokenizer, pre_tokenizers.Punctuation()])
            tokenizer.pre_tokenizer = pre_tokenizers.Sequence(list(steps))
        self.tokenizer = load_tokenizer(tokenizer.to_str())

    def load(self, layers: int | None) -> PreTrainedModel:
        """A fresh copy. Its word embeddings stay frozen, so a model need not store them."""
        depth = min(layers or self._config.num_hidden_layers, self._config.num_hidden_layers)
        model: PreTrainedModel = AutoModel.from_pretrained(
            self.name, revision=self._wanted or "main", num_hidden_layers=depth, dtype="float32"
        )
        if getattr(model, "pooler", None):
            model.pooler = None  # type: ignore[assignment]
        model.get_input_embeddings().requires_grad_(False)
        return model

    def published_weights(self) -> Tensors:
        return load_file(self._weights) if self._weights else {}

    def _cached(self, name: str) -> Path | None:
        """The hub's file, checked, if it has been downloaded."""
        if Path(self.name).is_dir():
            return None
        found = try_to_load_from_cache(self.name, name, revision=self._wanted)
        if not isinstance(found, str):
            return None
        return published_file(self.name, name, Path(found).parent.name)


def _splits_punctuation(tokenizer: Tokenizer) -> bool:
    """Whether "died." is two words, as it must be for a trigger to exclude the full stop."""
    return len(set(tokenizer.encode("died.", add_special_tokens=False).word_ids)) > 1
