# cython: boundscheck=False, wraparound=False
"""The long forms that need no trees: a pair that the corpus knows well, or plain initials."""

from acronymist.identify.core.codes import ARTICLE, CLAUSE, CONTENT, HYPHEN
from acronymist.identify.core.evidence import INSIDE, PAIR, PRECEDED, Evidence
from acronymist.identify.core.words import Words

# In levels of evidence: a pair was mined twice, and the word before it seldom stands there too.
_WELL_KNOWN = 6
_CLEAR_START = 3
_MIN_INITIALS = 3


def obvious_start(short: Words, words: Words, evidence: Evidence) -> int:
    """Return the first word of an obvious long form that runs to the last, or -1."""
    capitals = 0
    for index in range(short.length):
        capitals += short.capital[index]
    if capitals < 2:
        return -1
    first = _start_of_initials(short, words) if capitals >= _MIN_INITIALS else -1
    if first >= 0 and _starts_phrase(words, first, evidence):
        return first
    return _start_of_known_pair(short, words, evidence)


def _start_of_initials(short: Words, words: Words) -> int:
    k = short.length - 1
    if short.letter[k] == ord("s") and not short.capital[k]:
        k -= 1
    for word in range(words.count - 1, -1, -1):
        role = words.role[word]
        if words.depth[word] != 0 or role == CLAUSE:
            break
        if role == CONTENT and words.initial(word) == short.letter[k]:
            if k == 0:
                return word
            k -= 1
        elif role < ARTICLE or word == words.count - 1:
            break
        if words.gap[word] > HYPHEN:
            break
    return -1


def _starts_phrase(words: Words, first: int, evidence: Evidence) -> bool:
    """Say whether nothing suggests that the words before belong to the long form too."""
    if first == 0:
        return True
    before = first - 1
    if not words.spaced[first] or words.initial(before) == words.initial(first):
        return False
    if first > 1 and words.heads_a_name(first - 2):
        return False
    if words.role[before] >= ARTICLE:
        return True
    return evidence.level(INSIDE, words.hashed[before], words.hashed[first]) == 0


def _start_of_known_pair(short: Words, words: Words, evidence: Evidence) -> int:
    short_key = short.key(0, short.count - 1)
    last = words.count - 1
    for first in range(last, -1, -1):
        if words.initial(first) != short.letter[0] or not words.spaced[first] or words.depth[first]:
            continue
        key = words.key(first, last)
        mined = evidence.level(PAIR, short_key, key)
        if mined < _WELL_KNOWN:
            continue
        preceded = evidence.level(PRECEDED, short_key, key)
        longer = evidence.level(PRECEDED, short_key, words.key(first - 1, last)) if first else 0
        if preceded <= mined + 1 and preceded >= longer + _CLEAR_START:
            return first
    return -1
