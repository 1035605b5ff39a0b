"""The role head: which words of a sentence are names, and which fill each role of a trigger."""

import torch
from torch import Tensor, nn

from ontokit.model.runs import NAME_TAGS, SHAPES

_REACH = 24  # Words further from the trigger than this all count as equally far.


class RoleHead(nn.Module):
    """One LSTM reads the sentence, and a smaller one reads that again for each trigger.

    The encoder knows no trigger, so it is the second LSTM that follows the syntax out from one.
    """

    def __init__(self, width: int, roles: int, wide: int = 128, narrow: int = 64) -> None:
        super().__init__()
        self.word = nn.Sequential(nn.Dropout(0.15), nn.Linear(width, wide))
        self.shape = nn.Embedding(SHAPES, wide)
        self.sentence: nn.Module = nn.LSTM(wide, wide, batch_first=True, bidirectional=True)
        self.name = nn.Linear(2 * wide, NAME_TAGS)
        self.as_argument = nn.Linear(2 * wide, 4 * narrow)
        self.as_trigger = nn.Linear(2 * wide + width, 4 * narrow)
        self.distance = nn.Embedding(2 * _REACH + 1, 2 * narrow)
        self.event: nn.Module = nn.LSTM(2 * narrow, narrow, 2, batch_first=True, bidirectional=True)
        self.role = nn.Linear(4 * narrow, roles)
        self.dropout = nn.Dropout(0.2)
        nn.init.normal_(self.shape.weight, std=0.3)
        nn.init.normal_(self.distance.weight, std=0.1)
        nn.init.normal_(self.distance.weight[_REACH], std=1.0)
        nn.init.constant_(self.role.bias, -3.0)
        for weight in self.name.parameters():  # Until it has seen some names, it finds none.
            nn.init.zeros_(weight)

    def forward(self, vectors: Tensor, shapes: Tensor, triggers: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of the roles [n, T, roles] and of the name tags [B, T, tags].

        `vectors` [B, T, width] and `shapes` [B, T] are the words of B sentences. `triggers` [n, 2]
        has each trigger's sentence, and its word in that sentence.
        """
        context = self.dropout(self.sentence(self.word(vectors) + self.shape(shapes))[0])
        sentences, words = triggers[:, 0], triggers[:, 1]
        cells = sentences * vectors.shape[1] + words
        trigger = torch.cat([x.flatten(0, 1).index_select(0, cells) for x in (context, vectors)], 1)
        word_sum, word_factor = self.as_argument(context).index_select(0, sentences).chunk(2, -1)
        trigger_sum, trigger_factor = self.as_trigger(self.dropout(trigger))[:, None].chunk(2, -1)
        offsets = torch.arange(vectors.shape[1], device=words.device) - words[:, None]
        distance = self.distance(offsets.clamp(-_REACH, _REACH) + _REACH)
        paired = word_sum + trigger_sum + word_factor * trigger_factor + distance
        read = torch.cat([self.event(paired)[0], paired.relu()], -1)
        return self.role(read), self.name(context)

    def read(self, vectors: Tensor, shapes: Tensor, triggers: Tensor) -> tuple[Tensor, Tensor]:
        """As `forward`, but there may be no trigger. An LSTM takes no empty batch."""
        roles, tags = self(vectors, shapes, triggers if len(triggers) else shapes.new_zeros(1, 2))
        return roles[: len(triggers)], tags
