"""The one rule for finding a phrase: a pattern for the regex library of Oxigraph and Polars."""

import re
from itertools import groupby, pairwise
from string import whitespace
from unicodedata import category, east_asian_width, normalize

from ontokit.errors import QueryError

# Ligatures, and full-width and half-width characters, each with its plain form.
_PLAIN = {n: normalize("NFKC", chr(n)) for n in (*range(0xFB00, 0xFB07), *range(0xFF01, 0xFFA0))}
# Chinese and Japanese mark no word's edge, and Korean joins particles to foreign words.
EDGE = r"[\W\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ーｰ]"
_MOST_WORDS = 30  # Oxigraph limits a pattern's size, and all of Unicode's punctuation is bulky.


def whole_word(phrase: str, *, folded: bool = False) -> str:
    """Any spaces and punctuation stand for any others, but signs count, as in "5%" and "C++".

    With `folded`, the text is in NFKC and lower case. SPARQL cannot fold a text, so otherwise the
    pattern lists the ways to write each letter, which is slower.
    """
    typed = re.escape(phrase.strip())  # NFC takes some letters apart, such as Hindi's U+095B.
    phrase = normalize("NFKC", phrase).lower() if folded else phrase.translate(_PLAIN)
    if not (phrase := normalize("NFC", phrase).strip()):
        raise QueryError("the word to look for is empty")
    runs = [(kind, "".join(run)) for kind, run in groupby(phrase, _kind) if kind != "gap"]
    kinds, texts = zip(*(runs or [("sign", phrase)]), strict=True)
    own = "".join(each for each in phrase if _kind(each) == "gap" and not each.isascii())
    gap = r"[\s[:punct:]\p{P}]" if len(runs) <= _MOST_WORDS else rf"[\s[:punct:]{own}]"
    gaps = [f"{gap}+" if pair == ("word", "word") else f"{gap}*" for pair in pairwise(kinds)]
    start = f"(?:^|{EDGE})" if kinds[0] == "word" else ""
    end = f"(?:{EDGE}|$)" if kinds[-1] == "word" else ""
    spelt = [re.escape(text) if folded else _in_any_form(text) for text in texts]
    body = "".join(text + after for text, after in zip(spelt, [*gaps, ""], strict=True))
    return f"{start}{body}{end}" if folded else f"(?i){start}(?:{body}|{typed}){end}"


def _kind(character: str) -> str:
    group = category(character)[0]
    if group in "LMN" or character == "_":
        return "unspaced" if east_asian_width(character) == "W" else "word"
    is_gap = group in "PZ" or character in whitespace
    return "gap" if is_gap and character not in "%‰#@" else "sign"


def _in_any_form(text: str) -> str:
    """Each letter or ligature as one character or in its parts, such as e and an accent."""
    pattern = ""
    for piece in re.findall("(?is)ff[il]?|f[il]|st|.", text):
        forms = [chr(n) for n, plain in _PLAIN.items() if plain == piece.lower()]
        parts = normalize("NFD", piece)
        forms += [_in_any_form(parts[:n]) + _in_any_form(parts[n:]) for n in range(1, len(parts))]
        pattern += f"(?:{'|'.join([re.escape(piece), *forms])})"
    return pattern
