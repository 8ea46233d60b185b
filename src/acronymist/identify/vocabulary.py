"""Small closed classes of English words, and symbols that are not acronyms."""

import re

ARTICLES = frozenset({"a", "an", "the"})
CONJUNCTIONS = frozenset({"and", "or", "nor"})

# Long forms hold these but seldom take a letter from them.
LINKING_WORDS = frozenset(
    """of for in on to at by with from per via into as over under between through without
    de la le du des der von und für et y del di da""".split()
)

# These belong to the sentence around a long form, hardly ever to the long form.
CLAUSE_WORDS = frozenset(
    """is are was were be been being has have had do does did can could may might must shall
    should will would we our us you your they their them it its he his she her this that these
    those which who whom whose when where while whereas if but because although than then such
    both either each also however including namely called termed named denoted designated known
    here there not""".split()
)

# The character that a word may be written as in a short form.
WORD_SIGNS = {
    word: sign
    for sign, words in {
        "0": "zero",
        "1": "one first i single",
        "2": "two second ii to double squared",
        "3": "three third iii triple",
        "4": "four fourth iv for",
        "5": "five fifth v",
        "6": "six sixth vi",
        "7": "seven seventh vii",
        "8": "eight eighth viii",
        "9": "nine ninth ix",
        "i": "1 2 3",
        "v": "5",
        "a": "gold silver",
        "f": "iron",
        "h": "mercury",
        "k": "potassium",
        "n": "sodium",
        "w": "tungsten",
        "x": "cross trans transfer transmit exchange extensible extended 10",
    }.items()
    for word in words.split()
}

ROMAN_NUMERAL = re.compile(r"(?=.)X{0,3}(?:IX|IV|V?I{0,3})", re.IGNORECASE)

UNIT = re.compile(
    r"""(?:[GMTkcdmnpµμu]?(?:Pa|Hz|Wh|Wb|eV|Da|Bq|Gy|Sv|mol|bps|cal|bar|Ah|VA|[gmsLlVWAJNFMΩ])
    |[KMGTP]i?B|dB[Am]?|mmHg|cmH2O|IU|ppm|ppb|psi|rpm|mph|min|hrs?|sec|lbs?|oz|ft|yrs?|°[CF])
    (?:[23²³]|/\w{1,4})*""",
    re.VERBOSE,
)

# What is cited or pointed at in brackets: "(Table S1)", "(see Fig. 2)".
POINTER = re.compile(
    r"""(?:see|cf|e\.g|i\.e|ibid|op\.\ cit|etc|sic|continued|cont'?d|optional|figs?|figures?|tables?
    |eqs?|eqn|equations?|sect|sections?|chapters?|appendix|annex|refs?|notes?|pages?|pp|panel
    |exhibit|schedule|step|item|part|left|right|top|bottom|above|below)(?![\w-])""",
    re.VERBOSE | re.IGNORECASE,
)

# Written in capitals by convention, in specifications, queries, code and notices.
KEYWORDS = frozenset(
    """MUST SHALL SHOULD MAY NOT REQUIRED RECOMMENDED OPTIONAL NOTE TODO FIXME WARNING CAUTION
    TRUE FALSE NULL AND ALL ANY SELECT INSERT UPDATE DELETE FROM WHERE JOIN GET PUT POST OPEN
    README OK YES""".split()
)
