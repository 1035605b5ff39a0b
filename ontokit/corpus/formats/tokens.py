"""Turns a range of tokens into a span of characters."""

from collections.abc import Sequence
from itertools import accumulate


def token_span(
    sentence: str, tokens: Sequence[str], offset: tuple[int, int], trigger: str
) -> tuple[int, int]:
    """Where the tokens in the range `offset`, which must spell `trigger`, are in `sentence`.

    Tokenisers change case and quotation marks, so tokens are not matched one by one: the trigger's
    nth occurrence among the tokens is its nth in the sentence.
    """
    start, end = offset
    wanted, words = _letters(trigger), [_letters(token) for token in tokens]
    if not wanted or not 0 <= start < end <= len(words) or "".join(words[start:end]) != wanted:
        raise ValueError(
            f"tokens {start}-{end} are {' '.join(tokens[start:end])!r}, not {trigger!r}"
            + _likely(words, wanted, start)
        )
    rank = len(_occurrences(wanted, "".join(words[:end]))) - 1
    found = _occurrences(wanted, _letters(sentence))
    if rank >= len(found):
        raise ValueError(f"{trigger!r} is among the tokens but not in the sentence")
    places = [i for i, c in enumerate(sentence) if not c.isspace() for _ in c.casefold()]
    return places[found[rank]], places[found[rank] + len(wanted) - 1] + 1


def _letters(text: str) -> str:
    return "".join(text.casefold().split())


def _occurrences(wanted: str, text: str) -> list[int]:
    found, at = [], -1
    while (at := text.find(wanted, at + 1)) >= 0:
        found.append(at)
    return found


def _likely(words: list[str], wanted: str, start: int) -> str:
    edges = {at: i for i, at in enumerate(accumulate(map(len, words), initial=0))}
    spans = [
        (edges[at], edges[at + len(wanted)])
        for at in _occurrences(wanted, "".join(words))
        if at in edges and at + len(wanted) in edges
    ]
    if not spans:
        return ", which is not in this sentence"
    return ", which is at tokens {}-{}".format(*min(spans, key=lambda span: abs(span[0] - start)))
