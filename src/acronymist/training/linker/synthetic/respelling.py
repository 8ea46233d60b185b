"""Giving a real long form a short form, or a look, of a kind that the corpus holds few of."""

import random
from collections.abc import Callable

from acronymist.lang.language import ENGLISH
from acronymist.training.linker.rows import Seed

_MINOR_WORDS = ENGLISH.vocabulary.function_words - ENGLISH.vocabulary.clause_words
_TITLES = """Head of|Director of|Introduction to|Use of|Journal of|Advances in|Guide to
|Report on the|Secretary of|Members of the|Towards|Understanding|A Survey of|Effects of|The Role of
|American|Council of the|Office of the|Division of the|Executive Board of the
|Committee on the""".replace("\n", "")
_NUMERALS = "II = 2 = T|III = 3 = T|IV = 4 = F|VI = 6 = S|2 = 2 = T|3 = 3 = T|I = 1 = I|V = 5 = F"
_PREFIXES = "kilo=k kilo=k mega=M giga=G milli=m nano=n pico=p".split()
_UNITS = "base=b dalton=Da pascal=Pa hertz=Hz watt=W volt=V second=s metre=m gram=g byte=B".split()
_SECOND_PARTS = "bound binding containing based related like dependent rich specific linked".split()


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


def _rotated(seed: Seed, chance: random.Random) -> Seed:
    """Write "Faroe Mining Act" as "Mining Act (as amended) of Faroe"."""
    words = major_words(title_case(seed.long))
    if len(words) < 3:
        return seed
    cut = chance.randint(1, len(words) - 2 + (len(words) == 3))
    aside = chance.choice(("", "", " (as amended)", " (Revised)", " (1998 Edition)", " (No. 2)"))
    link = chance.choice(("of", "of the", "of the", "for"))
    return seed._replace(long=f"{' '.join(words[cut:])}{aside} {link} {' '.join(words[:cut])}")


def _under_a_body(seed: Seed, chance: random.Random) -> Seed:
    body = chance.choice(sorted(ENGLISH.cues.bodies) + 6 * ["department", "office", "bureau"])
    before = seed.before.rstrip().rpartition(" ")[0] + chance.choice((" the ", " the ", " the US "))
    long = f"{body.title()} {chance.choice(('of', 'of', 'for', 'on'))} {_with_joint(seed, chance)}"
    return seed._replace(before=before, long=long)


def _with_joint(seed: Seed, chance: random.Random) -> str:
    words = title_case(seed.long).split(" ")
    if len(words) == len(seed.short) and chance.random() < 0.5:
        words.insert(chance.randint(1, len(words) - 1), "and")
    return " ".join(words)


def _under_a_title(seed: Seed, chance: random.Random) -> Seed:
    """Here the capitalised words in front are no part of the name."""
    title = chance.choice(_TITLES.split("|"))
    return seed._replace(before=f"{seed.before}{title} ", long=_with_joint(seed, chance))


def _translated(seed: Seed, chance: random.Random) -> Seed:
    """Give a name the letters that it might have in a related language."""
    if len(seed.short) < 4:
        return seed
    letters = chance.sample(seed.short, len(seed.short))
    letters[chance.randrange(len(letters))] = chance.choice("ACEIOPS")
    before = seed.before.rstrip().rpartition(" ")[0] + " the "
    return seed._replace(before=before, long=_with_joint(seed, chance), short="".join(letters))


def _with_a_whole_word(seed: Seed, chance: random.Random) -> Seed:
    """Keep one word of a name whole, as in `UN-Habitat`."""
    words = major_words(title_case(seed.long))
    if len(words) < 4:
        return seed
    before = seed.before.rstrip().rpartition(" ")[0] + " the "
    short = f"{seed.short[:2]}-{chance.choice(words[-2:])}"
    return seed._replace(before=before, long=_with_joint(seed, chance), short=short)


def _optional_first_word(seed: Seed, _: random.Random) -> Seed:
    first, space, rest = seed.long.partition(" ")
    if not (space and first.isalpha() and len(seed.short) > 2):
        return seed
    return seed._replace(long=f"({first}) {rest}", short=f"({seed.short[0]}){seed.short[1:]}")


def _counted(seed: Seed, chance: random.Random) -> Seed:
    """Let a digit count repeats, as in `W3C` and `(CE)²`, or letters left out, as in `i18n`."""
    words = major_words(title_case(seed.long))
    kin = [each for each in title_case(seed.before).split() if each.isalpha() and len(each) > 3]
    if (word := max(words, key=len)) and len(word) > 8 and chance.random() < 0.4:
        word = chance.choice((word, word.lower()))
        return seed._replace(long=word, short=f"{word[0]}{len(word) - 2}{word[-1]}")
    if len(kin) < 2:
        return seed
    if len(words) == 2:
        echo = " ".join(
            word[0] + other[1:].lower() for word, other in zip(words, kin, strict=False)
        )
        long = f"{chance.choice(('', 'Institute for ', 'Centre of '))}{' '.join(words)} and {echo}"
        return seed._replace(long=long, short=f"({seed.short}){chance.choice('2²')}")
    at, count = chance.randrange(len(words)), chance.choice((2, 3))
    words[at:at] = [words[at][0] + other[1:].lower() for other in kin[: count - 1]]
    short = f"{seed.short[: at + 1]}{count}{seed.short[at + 1 :]}"
    return seed._replace(long=" ".join(words), short=short)


def _with_numeral(seed: Seed, chance: random.Random) -> Seed:
    """Let a numeral give its digit or its initial, in place or at the end."""
    written, digit, initial = chance.choice(_NUMERALS.split("|")).split(" = ")
    head = chance.choice(("type", "class", "phase"))
    short, long = chance.choice(
        (
            (f"{head[0].upper()}{initial}{seed.short}", f"{head} {written} {seed.long}"),
            (f"{head[0].upper()}{digit}{seed.short}", f"{head} {written} {seed.long}"),
            (f"{seed.short}{chance.choice(('', '-'))}{digit}", f"{head} {written} {seed.long}"),
            (f"{seed.short}{digit}", f"{seed.long} {written}"),
        )
    )
    return seed._replace(long=long, short=short)


def as_greek_first(seed: Seed, chance: random.Random) -> Seed:
    """Move a Greek letter to the end, as in "gamma-interferon (IFN-gamma)"."""
    name, letter = chance.choice((("alpha", "α"), ("beta", "β"), ("gamma", "γ")))
    short = seed.short + chance.choice(("-", "-", " ", "")) + chance.choice((name, name, letter))
    return seed._replace(long=f"{name}{chance.choice('- ')}{seed.long}", short=short)


def _with_ordinal(seed: Seed, chance: random.Random) -> Seed:
    digit, ordinal = chance.choice(list(enumerate(("second", "third", "fourth", "fifth"), 2)))
    short = chance.choice((f"{digit}{seed.short}", f"{seed.short}{digit}"))
    return seed._replace(long=f"{ordinal} {seed.long}", short=short)


def _with_compounds(seed: Seed, chance: random.Random) -> Seed:
    """Of "membrane-bound, actin-binding protein", only each compound's first part counts."""
    *modifiers, head = major_words(seed.long.lower())
    parts = [f"{word}-{chance.choice(_SECOND_PARTS)}" for word in modifiers]
    if chance.random() < 0.4:
        plural = head.removesuffix("s") + "s"
        return seed._replace(long=f"{', '.join(parts)} {plural}", short=seed.short[:-1] + "s")
    return seed._replace(long=f"{chance.choice((', ', ' ')).join(parts)} {head}")


def _around_an_acronym(seed: Seed, chance: random.Random) -> Seed:
    """Keep an acronym whole in both forms, as in "functional MRI (fMRI)"."""
    words = [word for word in seed.before.split() if word.isalpha() and len(word) > 3]
    words = words[-chance.randint(1, 2) :]
    if not words or len(seed.short) < 3:
        return seed
    if chance.random() < 0.6:
        words = [word.title() for word in chance.choice((words, ["a", words[-1]]))]
    before = seed.before.partition(" ")[2][:40].rpartition(" ")[0] + " "
    short = "".join(word[0] for word in words) + seed.short
    return seed._replace(before=before, long=" ".join([*words, seed.short]), short=short)


def as_dotted_phrase(seed: Seed, chance: random.Random) -> Seed:
    """Return a note in a table, or a measure: "not significant (n.s.)", "by weight (b.w.)"."""
    words = major_words(seed.long.lower())[-chance.choice((1, 1, 2)) :]
    words.insert(
        0, chance.choice(("not", "not", "not", "no", "above", "below", "by", "per", "without"))
    )
    return seed._replace(long=" ".join(words), short="".join(f"{word[0]}." for word in words))


def as_unit(seed: Seed, chance: random.Random) -> Seed:
    """Return a unit that is named in full, which does define its symbol."""
    prefix, letter = chance.choice(_PREFIXES).split("=")
    unit, symbol = chance.choice(_UNITS).split("=")
    plural = "" if unit.endswith("z") else chance.choice(("s", "s", ""))
    before = seed.before + chance.choice(("", f"{chance.randint(2, 90)} "))
    return seed._replace(before=before, long=prefix + unit + plural, short=letter + symbol)


def as_chemical(seed: Seed, chance: random.Random) -> Seed:
    """Put locants in front of a long word. They give no letter, and may hold spaces."""
    kind = chance.choice(
        ("1 2 3 4 5 6 7 12 17", "N N N' O S", "3alpha 5beta 17alpha 20beta 11beta")
    )
    locants = chance.choice((",", ", ")).join(chance.choices(kind.split(), k=chance.randint(1, 3)))
    short = seed.short[:-1] + chance.choice("ABCEFX") if chance.random() < 0.4 else seed.short
    if chance.random() < 0.25:
        stem = f"{chance.randint(1, 9)}-{seed.long}"
        long = f"{stem}-{locants}-{chance.choice(('diol', 'one', 'acetate'))}"
        return seed._replace(long=long, short=short)
    return seed._replace(long=f"{locants}-{seed.long}", short=short)


def _as_enzyme(seed: Seed, chance: random.Random) -> Seed:
    """Clip a noun and keep its label, as in "RNA polymerase II (Pol II)"."""
    noun = chance.choice(("polymerase", "ligase", "helicase", "topoisomerase", "glycosylase"))
    label = chance.choice(("alpha", "beta", "gamma", "epsilon", "kappa", "I", "II", "IV"))
    clipped = chance.choice((noun[:3], noun[:3].title()))
    long = f"{chance.choice(('DNA', 'RNA'))} {noun} {label}"
    return seed._replace(long=long, short=f"{clipped} {label}")


_RESPELLINGS: dict[Callable[[Seed, random.Random], Seed], int] = {
    _dotted: 4,
    _lower_case: 4,
    _clipped: 3,
    _reordered: 3,
    _with_ampersand: 3,
    _as_a_name: 2,
    _shouted: 1,
    _around_an_acronym: 3,
    _rotated: 7,
    _under_a_body: 4,
    _under_a_title: 3,
    _translated: 2,
    _with_a_whole_word: 2,
    _optional_first_word: 2,
    _counted: 3,
    _with_numeral: 3,
    _with_ordinal: 1,
    _with_compounds: 3,
    _as_enzyme: 2,
}


def respelled(seed: Seed, chance: random.Random) -> Seed:
    """Return an initialism in one of the rarer spellings."""
    (respell,) = chance.choices(list(_RESPELLINGS), list(_RESPELLINGS.values()))
    return respell(seed, chance)
