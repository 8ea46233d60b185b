"""The English senses of short forms, from published lists and from what the linker finds."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from acronymist.evaluation.pair_table import read_pairs
from acronymist.identify.linker.linker import Linker
from acronymist.identify.translated.dictionary import sense_key
from acronymist.lang.language import ENGLISH
from acronymist.text.senses import words_in
from acronymist.text.shapes import looks_like_acronym
from acronymist.training.texts import texts_of

# A short form's key, and the words of one of its long forms that carry its meaning.
Sense = tuple[str, tuple[str, ...]]

_MINED_SCORE = 0.8
_MAX_WORDS = 8
_SENSES_PER_FORM = 8


def english_senses(lists: Iterable[Path], texts: Iterable[Path], linker: Linker) -> list[Sense]:
    """Return the commonest senses of each short form."""
    pairs = [(pair.short, pair.long) for file in lists for pair in read_pairs(file)]
    for text in texts_of(texts):
        pairs += {(each.short.text, each.long_form) for each in linker.link(text, _MINED_SCORE)}
    counts: Counter[Sense] = Counter()
    for short, long in pairs:
        words = [word.lower() for word in words_in(long)]
        content = tuple(word for word in words if word not in ENGLISH.vocabulary.function_words)
        if looks_like_acronym(short) and long.isascii() and 0 < len(content) <= _MAX_WORDS:
            counts[sense_key(short), content] += 1
    senses, kept = [], Counter[str]()
    for sense in sorted(counts, key=lambda each: (each[0], -counts[each], each[1])):
        kept[sense[0]] += 1
        if kept[sense[0]] <= _SENSES_PER_FORM:
            senses.append(sense)
    return senses
