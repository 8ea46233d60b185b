"""Real pairs, written in the ways that the annotated corpora hold few of."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from acronymist.evaluation.pairs import Pair
from acronymist.identify.core.site import TAGGED, Site
from acronymist.training.linker.rows import Example, Seed
from acronymist.training.linker.synthetic.respelling import (
    as_chemical,
    as_dotted_phrase,
    as_gene,
    as_greek_first,
    as_unit,
    is_initialism,
    major_words,
    respelled,
    title_case,
)

# In a template, L is the long form and S the short form.
_BRACKETS = """{L} [{S}]|{L}({S})|{L} ( {S} )|{L} {{{S}}}|{L}（{S}）|{L}\n({S})
    |{L} ("{S}")|{L} (“{S}”)
    |{L} (the "{S}")|{L} ('{S}')|"{L}" ({S})|**{L}** ({S})|*{L}* (*{S}*)|{L} (`{S}`)|{L}'s ({S}'s)
    |{L} (hereinafter {S})|{L} (hereafter "{S}")|{L} (or {S})|{L} (referred to as the {S})
    |{L} (abbreviated as {S})|{L} ({S} for short)|{L} (also known as {S})|{L} (the {S})
    |{L} ({S}; Author, 2004)|{L} ({S}, see below)|{L} ({S}, n = 12)|{L} ({S}; 40 mg)
    |{L} ({S}: 0.8)|{L} (n = 31; {S})|{L} ("{S}" or the "Company")|{L} ({S} 1998)|{L} ({S} v2)
    |{L} (see above, {S})|({L} [{S}])|({L}, {S})|({L}; {S})|({S}, {L})|({S}: {L})|({S} = {L})
    |{L} <https://example.org/a> ({S})|{L} (${S}$)"""
_SHORT_FIRST = """{S} ({L})|{S} ({L})|{S} ({L})|{S} ({L})|{S} [{L}]
    |{S} ("{L}")|"{S}" ({L})|{S} (the {L})
    |**{S}** ({L})|{S} (short for {L})|{S} (i.e., {L})|{S} ({L}; Author, 2010)|{S} (for {L})
    |{S} ({L}, version 2)|{S} (which stands for {L})|{S} ({L}, see above)|{S} model ({L})
    |{S} ({L})|{S} ({L})|{S} ({L})"""
_CUES = """{L}, or {S},|{L}, or {S} for short,|{L}, {S} for short,|{L}, abbreviated {S},|{L} or {S}
    |{L}, abbreviated as {S},|{L}, hereinafter {S},|{L}, hereafter referred to as "{S}",
    |{L}, also known as {S},|{L}, known as the {S},|{L}, which we call {S},
    |{L}, denoted by {S},|{L} is abbreviated to {S}|{L}, in short {S},|{L} — {S} —
    |{L}, i.e. {S},|{S} stands for {L}|{S}, short for {L},
    |{S} is short for {L}|{S}, which stands for {L},|{S} is an acronym for {L}|{S} denotes {L}
    |"{S}" means the {L}|{S} refers to {L}|{S}, or {L},
    |{S} — {L} —|{S} = {L},|{S} is the abbreviation of {L}|{S}, i.e., {L},|{S} means {L}
    |{L}—{S}—|{L}--{S}--|{L} – {S} –|{S}—{L}—|where {S} refers to the {L}"""
# These define only if the initials spell the short form.
_STATEMENTS = """{S} is a {L}|{S} is the {L}|{S} is the {L}|{S} is {L}|\n\n{S}\n\n{L}
    |\n\n{S}\n\nThe {L}|\n{S}\t12\t{L}"""
_CLAUSES = """, dated as of 1 June 2019|, as amended from time to time|, a Delaware corporation
    |, representing two ordinary shares|, dated 4 May 2011 and restated in full since then
    |, a company with its offices at 12 High Street, Leeds| entered into by the parties on that day
    |, as supplemented, between the Company and the Trustee| (as defined below)|, formerly a trust
    |, including its schedules and annexes|, which was founded in 1921| (French: Groupe du Nord)"""
_NAMINGS = """ (the "{S}")| (the “{S}”)| ("{S}")| (a "{S}")| (hereinafter {S})| ({S})"""
# These mostly name a thing, as in "a new kinase, PRK2", and only sometimes abbreviate it.
_APPOSITIONS = """{L}, {S},|{L}, {S},|{L}: {S}.|{L}, termed {S},|{L} called {S}|{S}, the {L},
    |{S}, a {L},|{S}, {L},|{S}: {L}."""
_COORDINATED = """{L} and {L2} ({S} and {S2})|{L} or {L2} ({S} or {S2})|{L} and {L2} ({S}, {S2})
    |{L} and the {L2} ({S} and {S2}, respectively)|{L} and {L2} ({S}/{S2})
    |{L}, {L2} and {L3} ({S}, {S2} and {S3})
    |{L}, {L2}, and {L3} ({S}, {S2}, and {S3}, respectively)
    |{L} ({S}) and {L2} ({S2})|{L} ({S}), {L2} ({S2}), or {L3} ({S3})"""
_HEADINGS = """Abbreviations: |Abbreviations\n\n|List of abbreviations\n|## Acronyms\n\n|ACRONYMS\n
    |Abbreviations used: |Acronyms and abbreviations\n\nAcronym\tMeaning\n"""
_ENTRIES = """{S}, {L}; |{S}: {L}; |{S} = {L}; |{S} = {L}, |{S}: {L}, |{S}\t{L}\n
    |{S}\t{L}\n|{S}: {L}\n
    |{S} - {L}\n|{S} – {L}\n\n|- **{S}**: {L}\n|{S}     {L}\n|{S} {L}\n|{S}\n    {L}\n|{S}—{L}.\n"""
_PAGE_TOPS = ("", "Table 2 shows the rest.\n\n", "Values are means. ", "Glossary\n\n")
_BRIDGES = (" said on Monday that ", " is large. The ", " was tried, and ", " to compute the ")


def _templates(block: str) -> list[str]:
    return block.replace("\n    |", "|").split("|")


class _Constructor:
    def __init__(
        self, seeds: Sequence[Seed], lists: Sequence[Sequence[Pair]], chance: random.Random
    ) -> None:
        self._seeds = seeds
        self._initialisms = [seed for seed in seeds if is_initialism(seed)]
        self._long_words = [
            seed
            for seed in seeds
            if seed.long.isalpha() and seed.long.islower() and len(seed.long) > 9
        ]
        self._lists = lists
        self._chance = chance

    def _pick(self, block: str) -> str:
        return self._chance.choice(_templates(block))

    def _seed(self) -> Seed:
        if self._chance.random() < 0.2:
            return respelled(self._chance.choice(self._initialisms), self._chance)
        return self._chance.choice(self._seeds)

    def _in_context(self, seed: Seed, written: str, pairs: list[Pair]) -> Example:
        before, after = seed.before, seed.after
        if self._chance.random() < 0.1:
            before = self._chance.choice(("", "The ", "We use ", "It needs a "))
        if self._chance.random() < 0.2:
            written, after = written.removesuffix(","), "."
        if written.endswith((",", ".", "—", "–", "--")):
            is_unspaced = written.endswith(("—", "--")) and written[-2] != " "
            after = ("" if is_unspaced else " ") + after.lstrip(" ,.;:-")
        return Example(before + written + after, pairs, range(len(before), len(before + written)))

    def _filled(self, template: str, seed: Seed) -> Example:
        if template.endswith("{L}"):
            # Nothing else would show where the long form ends.
            seed = seed._replace(
                after=self._chance.choice((".", ", and", " in this text", " and is"))
            )
        written = template.format(L=seed.long, S=seed.short)
        return self._in_context(seed, written, [(seed.short, seed.long)])

    def plain(self) -> Example:
        return self._filled("{L} ({S})", self._chance.choice(self._seeds))

    def respelled(self) -> Example:
        seed = respelled(self._chance.choice(self._initialisms), self._chance)
        return self._filled("{L} ({S})", seed)

    def other_brackets(self) -> Example:
        return self._filled(self._pick(_BRACKETS), self._seed())

    def short_first(self) -> Example:
        return self._filled(self._pick(_SHORT_FIRST), self._seed())

    def cued(self) -> Example:
        return self._filled(self._pick(_CUES), self._seed())

    def apposed(self) -> Example:
        seed = self._chance.choice(self._seeds)
        example = self._filled(self._pick(_APPOSITIONS), seed)
        return example if is_initialism(seed) else replace(example, pairs=[])

    def gene_symbol(self) -> Example:
        return self._filled("{L} ({S})", as_gene(self._chance.choice(self._seeds), self._chance))

    def chemical(self) -> Example:
        seed = as_chemical(self._chance.choice(self._long_words or self._seeds), self._chance)
        return self._filled(self._chance.choice(("{L} ({S})",) * 5 + ("{S} ({L})",)), seed)

    def dotted_phrase(self) -> Example:
        seed = as_dotted_phrase(self._chance.choice(self._initialisms), self._chance)
        return self._filled(self._chance.choice(("{L} ({S})", "{S} ({L})", "{S} ({L})")), seed)

    def greek_first(self) -> Example:
        seed = self._chance.choice(
            self._chance.choice((self._long_words or self._seeds, self._seeds))
        )
        return self._filled("{L} ({S})", as_greek_first(seed, self._chance))

    def unit(self) -> Example:
        return self._filled("{L} ({S})", as_unit(self._chance.choice(self._seeds), self._chance))

    def stated(self) -> Example:
        seed = self._chance.choice(self._initialisms)
        return self._filled(self._pick(_STATEMENTS), seed)

    def juxtaposed(self) -> Example:
        seed = self._chance.choice(self._initialisms)
        template = self._chance.choice(("{L} {S}", "{L} - {S}", "{L}, {S}"))
        return self._filled(template, seed._replace(long=title_case(seed.long)))

    def detached(self) -> Example:
        seed = self._chance.choice(self._initialisms)
        template = "{L}" + self._pick(_CLAUSES) + self._pick(_NAMINGS)
        return self._filled(template, seed._replace(long=title_case(seed.long)))

    def nested(self) -> Example:
        """A long form whose first words have a short form of their own."""
        seed = self._chance.choice(self._initialisms)
        words = seed.long.split(" ")
        if len(words) < 3 or len(words) != len(seed.short):
            return self.plain()
        cut = self._chance.randint(2, len(words) - 1)
        inner, own = " ".join(words[:cut]), seed.short[:cut]
        long = f"{inner} ({own}){self._chance.choice(' -')}{' '.join(words[cut:])}"
        long += self._chance.choice(("", "", " protein", " factor", " system"))
        written = self._chance.choice((f"{seed.short} ({long})", f"{long} ({seed.short})"))
        return self._in_context(seed, written, [(own, inner), (seed.short, long)])

    def legend(self) -> Example:
        """Entries with `=`, of which a few are words, or do not spell their short form."""
        chance = self._chance
        pairs = [
            (seed.short, seed.long) for seed in chance.choices(self._seeds, k=chance.randint(3, 6))
        ]
        for at in range(len(pairs)):
            word = max(pairs[at][1].split(), key=len)
            if chance.random() < 0.4:
                pairs[at] = (word[: chance.randint(1, 3)].upper(), word)
        if len(pairs) > 3:
            pairs[0] = (pairs[0][0], chance.choice(self._seeds).long)
        chance.shuffle(pairs)
        equals, joint = chance.choice((" = ", "=")), chance.choice(("; ", ", ", " ", "\n"))
        top = chance.choice(("", "Note: ", "Table 1: Results (", "Key. "))
        return Example(
            top + joint.join(short + equals + long for short, long in pairs) + ".", pairs
        )

    def coordinated(self) -> Example:
        template = self._pick(_COORDINATED)
        seeds = [self._chance.choice(self._initialisms) for _ in range(3)]
        forms: dict[str, str] = {}
        for number, seed in zip(("", "2", "3"), seeds, strict=True):
            forms |= {f"L{number}": seed.long, f"S{number}": seed.short}
        pairs = [(seed.short, seed.long) for seed in seeds]
        return self._in_context(seeds[0], template.format(**forms), pairs)

    def shared_words(self) -> Example:
        seed, other = self._chance.choices(self._initialisms, k=2)
        own, _, shared = seed.long.partition(" ")
        rival = major_words(other.long)[0]
        short = rival[0].upper() + seed.short[len(major_words(own)) :]
        joint = self._chance.choice(("and", "and", "or"))
        if not shared:
            return self.plain()
        if self._chance.random() < 0.2:
            one, two = self._chance.choice((("1", "2"), ("2", "6"), ("I", "II"), ("A", "B")))
            dash = self._chance.choice(("", "-"))
            pairs = [(seed.short + dash + each, f"{seed.long} {each}") for each in (one, two)]
            written = f"{pairs[0][1]} ({pairs[0][0]}) {joint} {two} ({pairs[1][0]})"
            return self._in_context(seed, written, pairs)
        written = self._chance.choice(
            (
                f"{own} ({seed.short}) {joint} {rival} {shared} ({short})",
                f"{own} ({seed.short}) {joint} {rival} ({short}) {shared}",
                f"{own} {joint} {rival} {shared} ({seed.short} {joint} {short})",
            )
        )
        return self._in_context(
            seed, written, [(seed.short, seed.long), (short, f"{rival} {shared}")]
        )

    def listed(self) -> Example:
        chance, headed = self._chance, self._chance.random() < 0.6
        pairs = [(seed.short, seed.long) for seed in (self._seed() for _ in range(8))]
        if headed and chance.random() < 0.6:
            pairs = list(chance.choice(self._lists))
        elif headed:
            # Under such a heading, a pair holds even where its letters do not show it.
            pairs[0] = (pairs[0][0], self._seed().long)
            pairs[1] = (pairs[1][0][:2].title(), self._seed().long.split()[-1])
        pairs = chance.sample(pairs, min(len(pairs), chance.choice((1, 2, 2, 3, 3, 4, 7))))
        entry = self._pick(_ENTRIES) if headed or chance.random() < 0.9 else "{L}\t{S}\n"
        if "\n" in entry and chance.random() < 0.2:
            remark = chance.choice((", a ", ". The ", " - ")) + " ".join(
                self._seed().after.split()[2:]
            )
            entry = entry.replace("{L}", "{L}" + remark.replace("{", "").replace("}", ""))
        top = self._pick(_HEADINGS) if headed else chance.choice(_PAGE_TOPS)
        body = "".join(entry.format(S=short, L=long) for short, long in pairs)
        return Example(top + (body if "\n" in entry else body[:-2] + "."), pairs)

    def tagged(self) -> Example:
        """Two forms in one sentence are a pair if three or more initials spell a proper name.

        Annotators seldom mark such a pair in lower case, so it is one only now and then.
        """
        seed = self._chance.choice(self._seeds)
        bridge = self._chance.choice(_BRIDGES)
        start = len(seed.before)
        if self._chance.random() < 0.7:
            written, long_at, short_at = seed.long + bridge + seed.short, 0, len(seed.long + bridge)
        else:
            written, long_at, short_at = (
                seed.short + bridge + seed.long,
                len(seed.short + bridge),
                0,
            )
        short_at, long_at = start + short_at, start + long_at
        site = Site(TAGGED, short_at, short_at + len(seed.short), long_at, long_at + len(seed.long))
        marked = seed.long == title_case(seed.long) or self._chance.random() < 0.25
        paired = marked and is_initialism(seed) and len(seed.short) > 2
        pairs = [(seed.short, seed.long)] if paired else []
        return Example(
            seed.before + written + seed.after, pairs, range(short_at, short_at + 1), [site]
        )


_SHARES: dict[Callable[[_Constructor], Example], int] = {
    _Constructor.plain: 3,
    _Constructor.respelled: 36,
    _Constructor.other_brackets: 12,
    _Constructor.short_first: 11,
    _Constructor.cued: 15,
    _Constructor.apposed: 5,
    _Constructor.gene_symbol: 4,
    _Constructor.chemical: 8,
    _Constructor.dotted_phrase: 3,
    _Constructor.greek_first: 1,
    _Constructor.unit: 1,
    _Constructor.stated: 4,
    _Constructor.juxtaposed: 1,
    _Constructor.detached: 3,
    _Constructor.nested: 2,
    _Constructor.legend: 1,
    _Constructor.coordinated: 4,
    _Constructor.shared_words: 4,
    _Constructor.listed: 8,
    _Constructor.tagged: 8,
}


def constructed_examples(
    seeds: Sequence[Seed], lists: Sequence[Sequence[Pair]], count: int, chance: random.Random
) -> Iterator[Example]:
    """Yield `count` examples made from the seeds and from authors' lists of abbreviations."""
    constructor = _Constructor(seeds, lists, chance)
    for construct in chance.choices(list(_SHARES), list(_SHARES.values()), k=count):
        yield construct(constructor)
