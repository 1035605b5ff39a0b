"""Word vectors: an encoder's table of word pieces, or a GloVe file, in one form."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from ontokit.errors import ModelError
from ontokit.model.folder import BASE_WEIGHTS, TOKENIZER
from ontokit.model.hub import published_file
from ontokit.model.pieces import Floats, load_tokenizer
from ontokit.model.weights import Tensors
from ontokit.nugget.settings import Settings

_GLOVE_WORDS = 200_000  # Such files start with the commonest.
_UNKNOWN = "[no vector]"


class WordVectors:
    """A word's vector is the mean of its pieces' vectors."""

    def __init__(self, state: Tensors) -> None:
        self._tokenizer = load_tokenizer(state["tokenizer"].tobytes().decode())
        self._table = state["table"].astype(np.float32)
        self.width: int = self._table.shape[1]

    def __call__(self, words: Sequence[str]) -> Floats:
        vectors = np.zeros((len(words), self.width), dtype=np.float32)
        for row, word in enumerate(words):
            if pieces := self._tokenizer.encode(word, add_special_tokens=False).ids:
                vectors[row] = self._table[pieces].mean(0)
        return vectors


def read_vectors(settings: Settings) -> Tensors:
    """The state of the vectors that `settings` name, centred and cut to their main components."""
    tokenizer, table = _glove(settings.glove) if settings.glove else _encoder(settings.encoder)
    table = table - table.mean(0)
    table = table @ np.linalg.eigh(table.T @ table)[1][:, ::-1][:, : settings.dimensions]
    table = (table / (table.std() or 1)).astype(np.float16)
    return {"tokenizer": np.frombuffer(tokenizer.encode(), dtype=np.uint8), "table": table}


def _encoder(name: str) -> tuple[str, Floats]:
    tokenizer, weights = (
        Path(name, file) if Path(name).is_dir() else published_file(name, file)
        for file in (TOKENIZER, BASE_WEIGHTS)
    )
    try:
        with safe_open(weights, "pt") as file:
            keys = [key for key in file.keys() if key.endswith("word_embeddings.weight")]  # noqa: SIM118
            if not keys:
                raise ModelError(f"{name} has no table of word embeddings; give a GloVe file")
            return tokenizer.read_text(encoding="utf-8"), file.get_tensor(keys[0]).float().numpy()
    except (OSError, SafetensorError) as error:
        raise ModelError(f"cannot read the word vectors of {name}: {error}") from None


def _glove(path: str) -> tuple[str, Floats]:
    rows: dict[str, Floats] = {}
    number, width = 0, 0
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(islice(lines, _GLOVE_WORDS), 1):
                fields = line.rstrip().replace("\t", " ").split(" ")
                # word2vec and fastText begin with a line of two counts.
                if fields == [""] or (number == 1 and "".join(fields).isdigit()):
                    continue
                width = width or len(fields) - 1
                if not 0 < width < len(fields):
                    raise ValueError(f"a word and {width or 'its'} numbers were expected")
                if not np.isfinite(vector := np.array(fields[-width:], dtype=np.float32)).all():
                    raise ValueError("a number is not finite")
                rows.setdefault(" ".join(fields[:-width]).lower(), vector)
    except OSError as error:
        raise ModelError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise ModelError(f"{path}:{number or 1}: not GloVe's text format: {error}"[:400]) from None
    if not rows:
        raise ModelError(f"{path} holds no word vectors")
    rows[_UNKNOWN] = np.mean(list(rows.values()), axis=0)
    words = WordLevel({word: row for row, word in enumerate(rows)}, _UNKNOWN)
    return Tokenizer(words).to_str(), np.stack(list(rows.values()))
