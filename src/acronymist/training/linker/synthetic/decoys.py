"""Texts that look like definitions and are none."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from acronymist.identify.core.evidence import Evidence
from acronymist.identify.core.site import SHORT_IN_BRACKETS
from acronymist.identify.linker.candidates import Workspace
from acronymist.identify.patterns.propose import propose
from acronymist.lang.language import ENGLISH
from acronymist.text.folding import singular
from acronymist.training.linker.rows import Example, Seed
from acronymist.training.linker.synthetic.respelling import is_initialism, major_words, title_case

_CONTEXT = 130
_DRAWS = 30
_MARKERS = """i ii iii iv v vi vii viii ix x II III IV a b c d e s A B C MPa kPa GPa
    mg kg ml mL mm cm
    ms min mmHg kHz MHz GHz kW MW kWh dB nm mol mM MB GB ppm left right top new old draft optional
    continued required default ibid. sic cont. revised see below above""".split()

_UNITS = "MPa kPa GPa hPa kHz MHz GHz kWh MWh kDa mAh mSv keV MeV".split()
_REMARKS = [(" (", ")")] * 6 + [
    (" is a ", ""),
    (" is ", ""),
    (" means ", ""),
    ("\n\n", ""),
    (": ", ""),
]
_FUNCTION_WORDS = ENGLISH.vocabulary.function_words


class Slot(NamedTuple):
    """A real site, cut open at its short form."""

    before: str
    short: str
    after: str
    pattern: int
    spelled: bool


def slots_of(texts: Iterable[str], evidence: Evidence) -> list[Slot]:
    """Return the sites of the texts, each with whether any words there could spell its form."""
    workspace, slots = Workspace(evidence, None), []
    for text in texts:
        for site in propose(text):
            start, end = site.short_start, site.short_end
            before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
            spelled = bool(workspace.options(text, site))
            slots.append(Slot(before, text[start:end], after, site.pattern, spelled))
    return slots


def _example(before: str, short: str, after: str) -> Example:
    return Example(before + short + after, [], range(len(before), len(before) + 1))


def _letters_in_order(short: str, words: list[str]) -> float:
    letters = iter(" ".join(words).lower())
    return sum(letter in letters for letter in short.lower()) / (len(short) + 1)


class _Deceiver:
    def __init__(self, slots: Sequence[Slot], seeds: Sequence[Seed], chance: random.Random) -> None:
        self._seeds = seeds
        self._chance = chance
        self._of_pattern: dict[int, list[Slot]] = defaultdict(list)
        for slot in slots:
            self._of_pattern[slot.pattern].append(slot)
        self._bracketed = self._of_pattern[SHORT_IN_BRACKETS]
        self._outside = [slot for slot in slots if slot.pattern != SHORT_IN_BRACKETS]
        # Words, names, units and markers that stand in brackets with nothing to spell them.
        asides = [s.short for s in self._bracketed if not s.spelled and s.short[1:].islower()]
        self._asides: dict[str, list[str]] = defaultdict(list)
        for aside in asides + _MARKERS * (1 + len(asides) // (4 * len(_MARKERS))):
            self._asides[aside[0].lower()].append(aside)
        self._initialisms: dict[str, list[str]] = defaultdict(list)
        for seed in filter(is_initialism, seeds):
            self._initialisms[seed.short[0].lower()].append(seed.short)
        self._words: dict[str, list[str]] = defaultdict(list)
        for seed in seeds:
            for word in filter(str.islower, seed.before.split()[-5:]):
                self._words[word[0]].append(word)

    def _swapped(self, slot: Slot) -> Example:
        short = self._chance.choice(self._of_pattern[slot.pattern]).short
        same = short[:2].lower() == slot.short[:2].lower()
        return _example(slot.before, "" if same else short, slot.after)

    def swapped_in_brackets(self) -> Example:
        return self._swapped(self._chance.choice(self._bracketed))

    def swapped_outside(self) -> Example:
        return self._swapped(self._chance.choice(self._outside))

    def lucky_aside(self) -> Example:
        """An aside whose letters happen to stand in the words before it."""
        seed = self._chance.choice(self._seeds)
        words = (seed.before + seed.long).split()
        words = words[: len(words) - self._chance.randrange(4)] or words
        near = words[-self._chance.randint(1, 5) :]
        rivals = self._chance.choices(self._asides.get(near[0][0].lower(), _MARKERS), k=_DRAWS)
        aside = max(rivals, key=lambda rival: _letters_in_order(rival, near))
        company = self._chance.choice(("", "", "", "", ", Basel, Switzerland", ", 2009"))
        is_start = near[0].lower().startswith(aside.lower()[:3])
        return _example(
            " ".join(words) + " (", "" if is_start else aside, company + ")" + seed.after
        )

    def spelled_by_chance(self) -> Example:
        """A unit, a numeral or a keyword after words that have its very letters as initials."""
        chance, seed = self._chance, self._chance.choice(self._seeds)
        kinds = _MARKERS, _MARKERS, _UNITS, sorted(ENGLISH.vocabulary.shouted_keywords)
        marker = chance.choice(chance.choice(kinds))
        words = [chance.choice(self._words.get(letter, [""])) for letter in marker.lower()]
        words.insert(chance.randint(1, len(words)), chance.choice(("", "of the", "at the", "in")))
        phrase = " ".join(filter(None, [*words, chance.choice(("", *seed.long.split()))]))
        if marker.isupper() and chance.random() < 0.5:
            return _example("\n", marker, f": {phrase}.")
        return _example(f"{seed.before}{phrase} (", marker, ")" + seed.after)

    def lucky_remark(self) -> Example:
        """A remark after an initialism, in which its letters happen to stand in order."""
        chance, seed = self._chance, self._chance.choice(self._seeds)
        words = [word for word in chance.choice(self._seeds).before.split() if word.isalpha()]
        words = list(dropwhile(_FUNCTION_WORDS.__contains__, map(str.lower, words)))
        words = words[: chance.randint(3, 7)] or ["later"]
        rivals = chance.choices(self._initialisms.get(words[0][0], ["AB"]), k=_DRAWS // 3)
        initials = "".join(word[0] for word in major_words(" ".join(words))).upper()
        # Three initials in a row are no accident, nor are two that are all there is.
        rivals = [s for s in rivals if s != initials and (len(s) < 3 or s not in initials)]
        short = max(rivals, key=lambda rival: _letters_in_order(rival, words), default="")
        opening, closing = chance.choice(_REMARKS)
        return _example(seed.before, short, opening + " ".join(words) + closing + seed.after)

    def place(self) -> Example:
        """A town and its country, in words that the corpus has never seen."""
        chance, seed = self._chance, self._chance.choice(self._seeds)
        parts = [word[::-1].title() for word in major_words(seed.long)[:2] if word.isalpha()]
        town = chance.choice(" -").join(parts) or "Ulm"
        foreign = chance.choice(sorted(set("bdfgkpruvwxyz") - set(town.lower())) or ["q"])
        country = "".join([town[0], *chance.sample([foreign, chance.choice(town.lower())], 2)])
        return _example(f"{seed.before}{town} (", country.upper(), ")" + seed.after)

    def family(self) -> Example:
        """The name of a family, and the symbols of its members."""
        chance, seed = self._chance, self._chance.choice(self._seeds)
        stem = singular(seed.short) + chance.choice(("", "", "-"))
        inside = chance.choice(("{0}1 and {0}2", "{0}1, {0}2 and {0}4", "{0}2, {0}3")).format(stem)
        phrase = f"{seed.before}{chance.choice(('two ', ''))}{seed.long.removesuffix('s')}s"
        text = f"{phrase} ({inside})"
        return Example(text + seed.after, [], range(len(phrase), len(text)))

    def maker(self) -> Example:
        """A product, with its maker or its trade mark in brackets."""
        chance = self._chance
        seed, other = chance.choices(self._seeds, k=2)
        fits = self._words.get(seed.short[0].lower(), ["general"])
        firm = chance.choice((seed.short, chance.choice(fits).title(), seed.short + "tek"))
        firm += chance.choice(
            (" Inc.", " Corp.", " Institute Inc.", " Software", " Systems", " Ltd")
        )
        place = chance.choice(("", ", Cary, NC", ", Basel, Switzerland", ", Chicago, IL, USA"))
        if chance.random() < 0.6:
            return _example(seed.before, seed.short, f"{chance.choice(('', '®'))} ({firm}{place})")
        brand = major_words(other.long.title())[-1][:3] + chance.choice(("ex", "ol", "on", "ia"))
        return _example(
            f"{seed.before}{other.long} (", brand, f"{chance.choice(('', '®'))}, {firm}{place})"
        )

    def initials(self) -> Example:
        """Who did what: people are given by their initials."""
        chance, seed = self._chance, self._chance.choice(self._seeds)
        role = chance.choice(
            ("the first", "one", "two", "the senior", "two independent", "a third")
        )
        phrase = f"{role} {chance.choice(sorted(ENGLISH.neighbours.people))}"
        letters = [word[0] for word in phrase.split()][-2:] + chance.choices("jmsadkr", k=2)
        one, two = (chance.choice(("", ".")).join(chance.sample(letters, 2)).upper() for _ in "12")
        inside = chance.choice((one, f"{one} and {two}", f"{one}, {two}"))
        start = len(seed.before)
        text = f"{seed.before}{phrase} ({inside})"
        return Example(text + seed.after, [], range(start, len(text)))

    def call(self) -> Example:
        seed = self._chance.choice(self._seeds)
        words = major_words(seed.long.lower())[-self._chance.randint(1, 2) :] or ["run"]
        name = self._chance.choice(("_", "_", ".")).join(words)
        argument = self._chance.choice((words[-1][:3], words[-1][0], words[0][0], words[-1][:4]))
        argument = argument.upper() if self._chance.random() < 0.2 else argument
        return _example(f"{seed.before}{name}(", argument, self._chance.choice((")", ", y)")))

    def defined_term(self) -> Example:
        """A contract's name for a thing, which abbreviates nothing."""
        seed = self._chance.choice(self._seeds)
        name = title_case(seed.long)
        words = [word for word in major_words(name) if len(word) > 3] or ["Company"]
        term = self._chance.choice((words[0], words[-1], " ".join(words[-2:]), "Company", "Act"))
        opening = self._chance.choice((' (the "', ' ("', " (the “"))
        return _example(seed.before + name + opening, term, '")' + seed.after)

    def shouted(self) -> Example:
        seed = self._chance.choice(self._seeds)
        word = self._chance.choice(
            [*sorted(ENGLISH.vocabulary.shouted_keywords), *major_words(seed.before)]
        ).upper()
        if self._chance.random() < 0.5:
            return _example(f"{seed.before}{seed.long} (".upper(), word, ")\n")
        return _example("\n", word, f": {seed.long}{seed.after}")

    def fields(self) -> Example:
        """A list of names and values, or a glossary that explains its terms in sentences."""
        separator = self._chance.choice((": ", "\t", " - ", " = ", ", "))
        lines = [self._chance.choice(("", "", "Glossary"))]
        for _ in range(self._chance.randint(2, 6)):
            one, other = self._chance.choices(self._seeds, k=2)
            value = other.before.split()[: self._chance.randint(1, 12)]
            lines.append(one.short + separator + " ".join(w for w in value if "(" not in w))
        return Example("\n".join(lines), [])


_SHARES: dict[Callable[[_Deceiver], Example], int] = {
    _Deceiver.swapped_in_brackets: 5,
    _Deceiver.swapped_outside: 40,
    _Deceiver.lucky_aside: 6,
    _Deceiver.spelled_by_chance: 16,
    _Deceiver.lucky_remark: 9,
    _Deceiver.place: 2,
    _Deceiver.family: 1,
    _Deceiver.maker: 2,
    _Deceiver.initials: 1,
    _Deceiver.call: 2,
    _Deceiver.defined_term: 2,
    _Deceiver.shouted: 4,
    _Deceiver.fields: 3,
}


def decoy_examples(
    slots: Sequence[Slot], seeds: Sequence[Seed], count: int, chance: random.Random
) -> Iterator[Example]:
    """Yield `count` examples with no pair, mostly real sites with another's short form put in."""
    deceiver = _Deceiver(slots, seeds, chance)
    for deceive in chance.choices(list(_SHARES), list(_SHARES.values()), k=count):
        yield deceive(deceiver)
