"""Giving a real long form a short form, or a look, of a kind that the corpus holds few of."""

import random
from collections.abc import Callable

from acronymist.lang.language import ENGLISH
from acronymist.training.linker.rows import Seed

_MINOR_WORDS = ENGLISH.vocabulary.function_words - ENGLISH.vocabulary.clause_words


def major_words(long: str) -> list[str]:
    """Return the words that usually give a letter."""
    return [word for word in long.replace("-", " ").split() if word not in _MINOR_WORDS]


def is_initialism(seed: Seed) -> bool:
    """Say whether the short form is just the initials of two or more plain words."""
    words = major_words(seed.long)
    initials = "".join(word[0] for word in words).upper()
    return len(words) > 1 and initials == seed.short and all(map(str.isalpha, words))


def title_case(long: str) -> str:
    """Write a long form as the name of a body or a standard."""
    return " ".join(w if w in _MINOR_WORDS else w[:1].upper() + w[1:] for w in long.split(" "))


def _dotted(seed: Seed, chance: random.Random) -> Seed:
    if seed.long.islower() and chance.random() < 0.4:
        return seed._replace(short=".".join(seed.short.lower()) + ".")
    return seed._replace(long=title_case(seed.long), short=".".join(seed.short) + ".")


def _lower_case(seed: Seed, _: random.Random) -> Seed:
    if len(seed.short) < 3:
        return seed
    per = [word for word in seed.long.split() if word == "per" or word not in _MINOR_WORDS]
    short = "".join(word[0] for word in per) if "per" in per else seed.short
    return seed._replace(long=seed.long.lower(), short=short.lower())


def _clipped(seed: Seed, chance: random.Random) -> Seed:
    long = title_case(seed.long)
    words = major_words(long)
    if len(words) > 4:
        return seed
    parts = [word[: chance.choice((1, 3, 3, 4, 4))] for word in words]
    short = " ".join(part + "." for part in parts) if chance.random() < 0.7 else "".join(parts)
    return seed._replace(long=long, short=short)


def _reordered(seed: Seed, chance: random.Random) -> Seed:
    # Such short forms come from a name in another language, and may leave out its last word.
    letters = list(seed.short[:-1] if " of " in seed.long and len(seed.short) > 2 else seed.short)
    chance.shuffle(letters)
    return seed._replace(long=title_case(seed.long), short="".join(letters))


def _with_ampersand(seed: Seed, chance: random.Random) -> Seed:
    words = major_words(seed.long)
    if len(words) > 3:
        return seed
    word, sign = chance.choice((("and", "&"), ("and", "&"), ("to", "2"), ("and", "/"), ("of", "o")))
    long = " ".join([*words[:-1], word, words[-1]])
    return seed._replace(long=long, short=seed.short[:-1] + sign + seed.short[-1])


def _as_a_name(seed: Seed, _: random.Random) -> Seed:
    return seed._replace(long=title_case(seed.long))


def _shouted(seed: Seed, _: random.Random) -> Seed:
    return seed._replace(before=seed.before.upper(), long=seed.long.upper())


def as_gene(seed: Seed, chance: random.Random) -> Seed:
    """Return a symbol such as `FSCN2`: a word's consonants, or a short form, and often a digit."""
    word = max(major_words(seed.long) or [seed.long], key=len).lower()
    if chance.random() < 0.5 and word.isalpha() and len(word) > 5:
        consonants = word[0] + "".join(letter for letter in word[1:] if letter not in "aeiou")
        seed = seed._replace(long=word, short=consonants[: chance.choice((3, 4, 4))].upper())
    number = chance.choice(("", "1", "2", "3", "-1", "1A"))
    kind = chance.choice(("", "", " gene", " protein")) if number else ""
    return seed._replace(long=seed.long + kind, short=seed.short + number)


_RESPELLINGS: dict[Callable[[Seed, random.Random], Seed], int] = {
    _dotted: 4,
    _lower_case: 4,
    _clipped: 3,
    _reordered: 3,
    _with_ampersand: 3,
    _as_a_name: 5,
    _shouted: 1,
}


def respelled(seed: Seed, chance: random.Random) -> Seed:
    """Return an initialism in one of the rarer spellings."""
    (respell,) = chance.choices(list(_RESPELLINGS), list(_RESPELLINGS.values()))
    return respell(seed, chance)
