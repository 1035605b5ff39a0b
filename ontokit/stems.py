"""The stems of English words."""

from collections.abc import Sequence

from Stemmer import Stemmer

# A stemmer cannot know these. Left out are forms that are as often other words: left, rose, wound.
_VERBS = """
arise arose arisen, beat beaten, become became, begin began begun, bend bent, bite bitten,
bleed bled, blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt,
buy bought, catch caught, choose chose chosen, come came, deal dealt, die dying, dig dug,
draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed,
feel felt, fight fought, find found, flee fled, fly flew flown, forbid forbade forbidden,
forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got gotten,
give gave given, go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden,
hold held, keep kept, know knew known, lay laid, lead led, learn learnt, lend lent, lose lost,
make made, meet met, mislead misled, overcome overcame, overrun overran,
overtake overtook overtaken, overthrow overthrew overthrown, pay paid, rebuild rebuilt,
repay repaid, ride rode ridden, ring rang, rise risen, run ran, say said, see saw seen, seek sought,
sell sold, send sent, shake shook shaken, shoot shot, show shown, shrink shrank shrunk,
sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid,
speak spoke spoken, spend spent, spill spilt, spin spun, stand stood, steal stole stolen,
sting stung, strike struck, swear swore sworn, sweep swept, swim swam swum, take took taken,
teach taught, tear tore torn, tell told, think thought, throw threw thrown,
undergo underwent undergone, undertake undertook undertaken, uphold upheld, wake woke woken,
wear wore worn, win won, withdraw withdrew withdrawn, write wrote written
"""

IRREGULAR = {form: verb[0] for verb in map(str.split, _VERBS.split(",")) for form in verb[1:]}


def stems(words: Sequence[str]) -> list[str]:
    """What the forms of each word share: "stole" and "Stealing" both give "steal"."""
    stemmer = Stemmer("english", 0)  # One cannot be shared between threads.
    return list(stemmer.stemWords([IRREGULAR.get(word, word) for word in map(str.lower, words)]))
