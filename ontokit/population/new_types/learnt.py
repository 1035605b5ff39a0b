"""All that is learnt of new types, in the form that is cached."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from ontokit.model.weights import Tensors, pack, unpack
from ontokit.population.new_types.heads import Heads
from ontokit.population.new_types.meanings import Meanings, Uses
from ontokit.population.new_types.neighbours import Bearings
from ontokit.population.new_types.rejections import Claims


@dataclass(frozen=True)
class Learnt:
    meanings: Meanings
    bearings: Bearings
    shown: Uses  # the examples that the guess goes by
    accepted: Uses  # all the examples, even those that the model finds already
    rejected: Claims | None = None
    heads: Heads | None = None

    def to_tensors(self) -> Tensors:
        values = {
            f"{name}.{field.name}": getattr(part, field.name)
            for name, part in vars(self).items()
            if part
            for field in fields(part)
        }
        lists = {key: value for key, value in values.items() if isinstance(value, list)}
        arrays = {k: np.ascontiguousarray(v) for k, v in values.items() if k not in lists}
        return arrays | {"lists": pack(lists)}

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> "Learnt":
        parts: dict[str, dict[str, Any]] = {}
        for key, value in (unpack(tensors.pop("lists")) | tensors).items():
            name, field = key.split(".")
            parts.setdefault(name, {})[field] = value
        kinds = {"meanings": Meanings, "bearings": Bearings, "rejected": Claims, "heads": Heads}
        return cls(**{name: kinds.get(name, Uses)(**own) for name, own in parts.items()})
