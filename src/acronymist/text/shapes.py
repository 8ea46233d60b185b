"""What an acronym looks like, in any script that has capitals, and what only looks like one."""

import re

MAX_LENGTH = 20

# One word in any case, with the marks that may stand inside an acronym: `R&D`, `U.S`, `CD4+`.
ONE_WORD = rf"[^\W_](?:[^\W_]|[-‐‑&/.+](?=[^\W_])){{0,{MAX_LENGTH - 1}}}\+{{0,2}}"
_ONE_WORD = re.compile(ONE_WORD)
DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.){1,9}[^\W\d_]?")

ROMAN_NUMERAL = re.compile(r"(?=.)X{0,3}(?:IX|IV|V?I{0,3})", re.IGNORECASE)
UNIT = re.compile(
    r"""(?:[GMTkcdmnpµμu]?(?:Pa|Hz|Wh|Wb|eV|Da|Bq|Gy|Sv|mol|bps|cal|bar|Ah|VA|[gmsLlVWAJNFMΩ])
    |[KMGTP]i?B|dB[Am]?|mmHg|cmH2O|IU|ppm|ppb|psi|rpm|mph|min|hrs?|sec|lbs?|oz|ft|yrs?|°[CF])
    (?:[23²³]|/\w{1,4})*""",
    re.VERBOSE,
)


def count_capitals(text: str) -> int:
    """Return how many of the letters are capitals."""
    return sum(map(str.isupper, text))


def looks_like_acronym(text: str) -> bool:
    """Say whether the text is one short word with two capitals or more: `GPU`, `IoT`, `МГУ`."""
    return bool(_ONE_WORD.fullmatch(text)) and count_capitals(text) > 1


def brackets_pair_up(text: str) -> bool:
    """Say whether each round or square bracket is closed, and none was closed unopened."""
    awaited = []
    for character in text:
        if character in "([":
            awaited.append(")" if character == "(" else "]")
        elif character in ")]" and (not awaited or awaited.pop() != character):
            return False
    return not awaited


def has_inner_capital(word: str) -> bool:
    """Say whether a word is written like `GPU`, `mAb` or `H2`, and not like `In` or `T`.

    This is the weaker test, for where something else speaks for an acronym too. Stored taggers
    were trained on its answers.
    """
    if word.islower() or not any(map(str.isupper, word)):
        return False
    return any(map(str.isupper, word[1:])) or any(map(str.isdigit, word))


def is_distinctive(form: str) -> bool:
    """A letter or a word in lower case is too many other things in another document."""
    return len(form) > 1 and form[1:] != form[1:].lower()
