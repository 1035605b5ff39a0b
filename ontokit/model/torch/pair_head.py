"""The instance relation extractor (OntoED's Eq 4)."""

from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from ontokit.model.pairs import FEATURES

_HEADS = 4


class PairHead(nn.Module):
    """Scores a pair of mentions from [a, b, a*b, a-b] and its place in the document.

    A linear layer on a, b and a-b equals one on a plus one on b, so those run once for each
    mention. The head is small and has heavy dropout because labelled documents are few.
    """

    def __init__(self, width: int, outcomes: int, size: int = 128) -> None:
        super().__init__()
        self.mention = nn.Sequential(nn.Dropout(0.5), nn.Linear(width, size))
        self.sentence = nn.Embedding(FEATURES, size)
        self.context = Context(size)
        self.sides = nn.Sequential(nn.GELU(), nn.Dropout(0.2), nn.Linear(size, 4 * size))
        self.product = nn.Linear(size, size)
        self.place = nn.Embedding(FEATURES, size)
        self.outcome = nn.Linear(size, outcomes)
        for table in (self.sentence, self.place):
            nn.init.normal_(table.weight, std=0.1)

    def forward(
        self, vectors: Tensor, pairs: Tensor, features: Tensor, together: Tensor | None = None
    ) -> Tensor:
        """Mentions [n, width], pairs [P, 2] and their features to logits [P, outcomes].

        `together` [n, n] says which mentions share a document, if not all do.
        """
        earlier, later = pairs[:, 0], pairs[:, 1]
        # The first feature is the earlier mention's sentence. The last mention has none, so gets 0.
        sentences = pairs.new_zeros(vectors.shape[0]).scatter(0, earlier, features[:, 0] + 1)
        mentions = self.context(self.mention(vectors) + self.sentence(sentences), together)
        as_earlier, as_later = self.sides(mentions).chunk(2, -1)
        a, from_a = (part.index_select(0, earlier) for part in as_earlier.chunk(2, -1))
        b, from_b = (part.index_select(0, later) for part in as_later.chunk(2, -1))
        counts = vectors.new_zeros(pairs.shape[0], FEATURES).scatter(1, features, 1.0)
        mixed = from_a + from_b + self.product(a * b) + counts @ self.place.weight
        logits: Tensor = self.outcome(gelu(mixed))
        return logits


class Context(nn.Module):
    """One transformer layer over a document's mentions: the encoder saw one sentence at a time."""

    def __init__(self, size: int) -> None:
        super().__init__()
        # Attention's input and output, then the feed-forward block. The names are keys on disk.
        self.ask = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 3 * size))
        self.hear = nn.Sequential(nn.Linear(size, size), nn.Dropout(0.2))
        self.digest = nn.Sequential(
            nn.LayerNorm(size),
            nn.Linear(size, size),
            nn.ReLU(),
            nn.Linear(size, size),
            nn.Dropout(0.2),
        )

    def forward(self, mentions: Tensor, together: Tensor | None) -> Tensor:
        query, key, value = (
            self.ask(mentions).unflatten(1, (3, 1, _HEADS, -1)).permute(1, 2, 3, 0, 4)
        )
        attended = scaled_dot_product_attention(query, key, value, together)
        mentions = mentions + self.hear(attended[0].transpose(0, 1).flatten(1))
        return mentions + self.digest(mentions)  # type: ignore[no-any-return]
