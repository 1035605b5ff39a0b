"""What new types need to know of English: function words, and sentences to compare with."""

from pathlib import Path

# A seed could be a verb or a noun, so it is read as each.
FRAMES = (("They began to ", " it the next day."), ("The ", " took place last year."))

_FUNCTION_WORDS = """
a about all an and another any are as at be been being between but by can could did do does down
each for from had has have he her his how if in into is it its may might must no not of off on one
onto or other others our out over she should so some somebody someone something such than that the
their them then there these they this those through to up was we were what when where whether which
who whom whose will with would you
"""

# The stems of words that say little alone, as in "hostage taking" and "sports event".
LIGHT = ("event", "get", "give", "go", "make", "put", "take")

_FUNCTION = frozenset(_FUNCTION_WORDS.split())
_JOINING = frozenset(("and", "of", "or", "to"))
_OPENING = frozenset(("a", "an", "for", "the"))


def is_content(word: str) -> bool:
    """Whether a word could name an event."""
    return any(map(str.isalpha, word)) and word.lower() not in _FUNCTION


def may_open(word: str) -> bool:
    """Whether a trigger of several words could begin with this one."""
    return word.isalnum() and word.lower() not in _JOINING


def may_close(word: str) -> bool:
    return may_open(word) and word.lower() not in _OPENING


def background() -> list[str]:
    """Sentences on many subjects, whose words show what a type is not."""
    return Path(__file__).with_name("background.txt").read_text(encoding="utf-8").splitlines()
