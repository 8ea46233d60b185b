"""Labels for real text: authors' glossaries, a table of labels, and what a linker is sure of."""

import csv
import io
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from acronymist.errors import InputError
from acronymist.evaluation.pairs import Pair
from acronymist.identify.core.evidence import Evidence
from acronymist.identify.core.site import SHORT_IN_BRACKETS
from acronymist.identify.linker.candidates import Option, Workspace
from acronymist.identify.linker.linker import long_form_of, rival_options
from acronymist.identify.patterns.propose import propose
from acronymist.lang.language import ENGLISH
from acronymist.readers.read import read
from acronymist.system.encoding import read_text
from acronymist.text.folding import fold, singular
from acronymist.text.shapes import looks_like_acronym
from acronymist.training.linker.rows import Example, Seed

_CONTEXT = 110
_REUSE_CONTEXT = 1600
_SEEDS_PER_LIST = 900
_PLAIN_PHRASE = re.compile(r"(?!(?i:the|an?) )\w[\w ,&/'-]+\w")


def table_rows(path: Path, *columns: str) -> Iterable[dict[str, str]]:
    """Return the rows of a tab-separated table, which must have the columns."""
    stream = io.StringIO(read_text(path))
    rows = csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    if not set(columns) <= set(rows.fieldnames or ()):
        raise InputError(f"{path}: needs the columns {', '.join(columns)}")
    return rows


def labelled_examples(path: Path, files: Iterable[Path]) -> list[Example]:
    """Read a table that gives the long form, or none, of the short forms at some offsets."""
    labels: dict[str, list[dict[str, str]]] = {}
    for row in table_rows(path, "id", "offset", "short", "long"):
        if not row["offset"].isdecimal():
            raise InputError(f"{path}: the offset {row['offset']!r} is not a number")
        labels.setdefault(row["id"], []).append(row)
    return [
        Example(
            document.text,
            [(row["short"], row["long"])],
            range(int(row["offset"]), int(row["offset"]) + 1),
        )
        for file in files
        for document in read(file)
        for row in labels.get(document.id, ())
    ]


def read_glossaries(path: Path) -> dict[str, list[Pair]]:
    """Return each article's pairs from a table whose `note` column names the article."""
    glossaries: dict[str, list[Pair]] = {}
    for row in table_rows(path, "short", "long", "note"):
        glossaries.setdefault(row["note"], []).append((row["short"], row["long"]))
    return glossaries


def read_list(path: Path) -> list[Pair]:
    """Return the pairs of a published list of abbreviations."""
    return [(row["short"], row["long"]) for row in table_rows(path, "short", "long") if row["long"]]


def glossary_examples(
    articles: Iterable[Path], glossaries: dict[str, list[Pair]], evidence: Evidence
) -> tuple[list[Example], list[Seed]]:
    """Label the short forms of articles by their authors' glossaries, where that is safe."""
    workspace = Workspace(evidence, None)
    examples, seeds = list[Example](), list[Seed]()
    for passage in (each for file in articles for each in read(file, id_field="document")):
        listed = {singular(short): long for short, long in glossaries.get(passage.id, ())}
        text = passage.text
        for rivals in rival_options(workspace, text, propose(text)) if listed else ():
            site = rivals[0].site
            short = text[site.short_start : site.short_end]
            if (long := listed.get(singular(short))) is None:
                continue
            right = [
                o
                for o in rivals
                if ENGLISH.long_key(long_form_of(text, o)) == ENGLISH.long_key(long)
            ][-1:]
            # Words that are near the listed ones may be a variant of them, and teach nothing.
            if right or not any(
                _shares_a_stem(long, text[o.site.start : o.site.end]) for o in rivals
            ):
                start = max(0, site.short_start - 3 * _CONTEXT)
                place = site.short_start - start
                pairs = [(short, long_form_of(text, option)) for option in right]
                excerpt = text[start : site.short_end + _REUSE_CONTEXT]
                examples.append(Example(excerpt, pairs, range(place, place + 1)))
                seeds += seeds_of(text, right)
    return examples, seeds


def _shares_a_stem(long_form: str, stretch: str) -> bool:
    stems = (fold(word)[:4] for word in long_form.replace("-", " ").split() if len(word) > 3)
    return any(stem in fold(stretch) for stem in stems)


def seeds_of(text: str, options: Iterable[Option]) -> Iterator[Seed]:
    """Yield the definitions that are plainly `long form (SHORT)`, with their surroundings."""
    for option in options:
        site = option.site
        opened = text[option.end : site.short_start] == " ("
        if site.pattern == SHORT_IN_BRACKETS and opened and text.startswith(")", site.short_end):
            yield Seed(
                _from_a_word(text[max(0, option.start - _CONTEXT) : option.start]),
                text[option.start : option.end],
                text[site.short_start : site.short_end],
                text[site.short_end + 1 : site.short_end + _CONTEXT].rpartition(" ")[0],
            )


def listed_seeds(
    lists: Iterable[list[Pair]], contexts: Sequence[Seed], chance: random.Random
) -> list[Seed]:
    """Put listed pairs in the place of real ones. Mining finds only what is easy; these are not."""
    seeds = []
    for pairs in lists:
        usable = [(short, long) for short, long in pairs if _could_be_written(short, long)]
        for short, long in chance.sample(usable, min(len(usable), _SEEDS_PER_LIST)):
            seeds.append(chance.choice(contexts)._replace(long=long, short=short))
    return seeds


def _could_be_written(short: str, long: str) -> bool:
    """Pass over descriptions, several senses in one cell, and letters from another language."""
    return (
        looks_like_acronym(short)
        and _PLAIN_PHRASE.fullmatch(long) is not None
        and len(long.split()) <= 2 * len(short) + 2
        and len(set(fold(short)) - set(fold(long))) <= 1
    )


def _from_a_word(excerpt: str) -> str:
    return excerpt.partition(" ")[2] if len(excerpt) == _CONTEXT else excerpt
