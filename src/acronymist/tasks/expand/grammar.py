"""The English that a long form needs to stand in a sentence: number, article and capital."""

import re
import unicodedata

from acronymist._results import Definition
from acronymist.text.folding import GREEK_NAMES, singular
from acronymist.text.lexicon import frequency
from acronymist.text.senses import singular_word

_LOOK_BACK = 40
_SENTENCE_START = re.compile(
    r"""(?: \A | (?<!\.[a-zA-Z])(?<!\b[A-Z])(?<!\bal)(?<!\bvs)(?<!\bcf)(?<!\bapprox)(?<!\bincl)
                 [.!?]["'”’)*_]*\s
          | (?:\n|\r(?!\n))[ \t>]*[\r\n] | (?:\A|[\r\n])[ \t>]*(?:[-*+•]|\#+|\d+\))[ \t] | \| )
        [\s>"'“‘(*_]*\Z""",
    re.VERBOSE,
)

# The head noun is the last word before a preposition, a comma, a bracket or a label such as "2".
_HEAD = re.compile(
    r"""[^\W\d_]+(?=
        \s(?i:of|for|in|on|to|per|under|with|without|by|at|as|from|over)\s(?!and\s|or\s)
      | ,\s | \s\( | (?:[\s-](?:type\s)?(?:\d+\w?|[IVX]+|[A-Zα-ω]|alpha|beta|gamma))?\W*\Z)""",
    re.VERBOSE,
)
_SHORTEST_NOUN = 2
_PLURAL_ENDINGS = [
    (re.compile(rf"{ending}\Z"), plural)
    for ending, plural in (
        (r"\Achild", "children"),
        (r"\A(wo)?man", r"\1men"),
        (r"\Amouse", "mice"),
        (r"\Afoot", "feet"),
        (r"\Atooth", "teeth"),
        (r"(li|kni)fe", r"\1ves"),
        (r"(hal|shel|lea)f", r"\1ves"),
        (r"(criteri|phenomen|automat|mitochondri|gangli)on", r"\1a"),
        (r"(bacteri|spectr|medi|strat|maxim|minim|equilibri|epitheli|atri)um", r"\1a"),
        (r"(nucle|stimul|loc|foc|radi|fung|bacill|cocc|embol|thromb|gyr)us", r"\1i"),
        (r"(nova|nebula|vertebra|larva|alga)", r"\1e"),
        (r"(ind|vert|cort|matr|append)[ei]x", r"\1ices"),
        (r"(s|x)is", r"\1es"),
        (r"([^aeiou])y", r"\1ies"),
        (r"(s|x|z|sh|(?<!epo)(?<!stoma)ch|echo|hero|potato|tomato)", r"\1es"),
    )
]
_NEVER_PLURAL = re.compile(r"(?:series|species|data|craft|ware|equipment|information|people)\Z")

_VOWEL_SOUND = re.compile(
    r"""(?!eu|ewe|once|one\b|uni(?![mn]|de)|unimo|unan|u[bfklrstv][aeiou])[aeiou]
    | hour|hono|honest|heir|x(?![aeiouy])|yt | 8 | 1[18](?:\d{3})*(?!\d)""",
    re.VERBOSE,
)
_LETTERS_WITH_VOWEL_SOUND = "aefhilmnorsx"
_SPELT_OUT = re.compile(r"[A-Za-z](?![a-z])|[^aeiouyAEIOUY\W\d]{2,}\b")
_READ_AS_A_WORD = re.compile(r"(?:[^AEIOU][AEIOU]|S[CKLMNPT][AEIOU])[A-Z]{2,}")

_COMMON_WORD = 20
# "Gaussian" and "Boolean" are often written in lower case too, though far less than "median".
_COMMON_WORD_LIKE_A_NAME = 500


def starts_sentence(text: str, offset: int) -> bool:
    """Say whether a sentence, a heading, a list item or a cell starts at `offset`."""
    return bool(_SENTENCE_START.search(text, max(0, offset - _LOOK_BACK), offset))


def capitalised(phrase: str) -> str:
    """Give a phrase its capital, unless case matters at its start, as in `mRNA` or `c-Jun`."""
    first = re.match(r"[a-zà-ÿ]{2,}\b", phrase)
    return phrase[0].upper() + phrase[1:] if first else phrase


def mid_sentence(definition: Definition, text: str) -> str:
    """Return a long form without the capital that it owes to its place in the text."""
    phrase = definition.long_form
    first = re.match(r"[A-Z][a-z]+\b(?!['’])", phrase)
    if not first or re.search(r"\b[A-Z][a-z]{2}", phrase[1:]):
        return phrase
    if definition.source != "list" and not starts_sentence(text, definition.long.start):
        return phrase
    needed = _COMMON_WORD_LIKE_A_NAME if first[0].endswith(("ian", "ean")) else _COMMON_WORD
    return phrase[0].lower() + phrase[1:] if frequency(first[0]) >= needed else phrase


def article_for(phrase: str) -> str:
    """Return `a` or `an`, by the sound that the phrase starts with."""
    phrase = phrase.lstrip("\"'“‘([")
    if _SPELT_OUT.match(phrase) and not _READ_AS_A_WORD.match(phrase):
        return "an" if phrase[0].lower() in _LETTERS_WITH_VOWEL_SOUND else "a"
    plain = unicodedata.normalize("NFKD", phrase).lower()
    return "an" if _VOWEL_SOUND.match(GREEK_NAMES.get(plain[:1], plain)) else "a"


def agreeing(phrase: str, defined_as: str, written: str) -> str:
    """Return the long form of the short form `defined_as`, in the number of the one `written`."""
    if written == defined_as:
        return phrase
    if written.endswith("s") and not defined_as.endswith("s"):
        return in_plural(phrase)
    if singular(defined_as) != defined_as and not written.endswith("s"):
        return in_singular(phrase)
    return phrase


def in_plural(phrase: str) -> str:
    """Put the head noun in the plural: `regions of interest`."""
    head = _head(phrase)
    if head is None:
        return phrase
    word = head[0]
    return _with_head(phrase, head, word + "s" if word[-1].isupper() else _plural(word.lower()))


def in_singular(phrase: str) -> str:
    """Put the head noun in the singular."""
    head = _head(phrase)
    if head is None:
        return phrase
    word = head[0]
    is_acronym = singular(word) != word
    return _with_head(phrase, head, singular(word) if is_acronym else _singular(word.lower()))


def as_modifier(phrase: str) -> str:
    """Return the form for `a …` and `…-based`. A name, as `United Nations`, keeps its plural."""
    head = _head(phrase)
    return in_singular(phrase) if head and head[0].islower() else phrase


def _head(phrase: str) -> re.Match[str] | None:
    return next((each for each in _HEAD.finditer(phrase) if len(each[0]) >= _SHORTEST_NOUN), None)


def _with_head(phrase: str, head: re.Match[str], word: str) -> str:
    return phrase[: head.start() + 1] + word[1:] + phrase[head.end() :]


def _plural(word: str) -> str:
    if singular_word(word) != word or _NEVER_PLURAL.search(word):
        return word
    for ending, plural in _PLURAL_ENDINGS:
        if ending.search(word):
            return ending.sub(plural, word)
    return word + "s"


def _singular(word: str) -> str:
    # "Dynamics" and "diabetes" only look plural.
    stem = singular_word(word)
    is_plural = 50 * frequency(stem) >= frequency(word) and not word.endswith(("mics", "tics"))
    return stem if is_plural else word
