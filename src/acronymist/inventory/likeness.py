"""Which senses differ in wording alone."""

from collections.abc import Iterable

from acronymist.inventory.entry import Entry
from acronymist.lang.language import ENGLISH
from acronymist.text.senses import similarity, words_in

_LETTERS_OF_A_STEM = 4
_ALIKE_WITH_THE_SAME_STEMS = 0.8


def is_alike(long: str, other: str) -> bool:
    """Say whether two long forms differ by a slip or two, or by the endings of their words."""
    keys = ENGLISH.long_key(long), ENGLISH.long_key(other)
    if _stems(long) == _stems(other):
        return similarity(*keys, _ALIKE_WITH_THE_SAME_STEMS) > 0
    return similarity(*keys) > 0


def folded(entries: Iterable[Entry]) -> list[tuple[str, Entry]]:
    """Add each sense to a commoner one that is worded alike; return those with their long forms.

    Only senses whose words start alike are compared, since a short form may have hundreds.
    """
    kept: dict[tuple[str, str], list[tuple[str, Entry]]] = {}
    for entry in sorted(entries, key=lambda each: (not each.rank, each.rank, -each.count)):
        long = entry.long
        rivals = kept.setdefault((entry.short, _stems(long)), [])
        for at, (name, commoner) in enumerate(rivals):
            if is_alike(name, long):
                rivals[at] = name, commoner.copy()
                rivals[at][1].add(entry)
                break
        else:
            rivals.append((long, entry))
    return [each for rivals in kept.values() for each in rivals]


def _stems(long: str) -> str:
    small = ENGLISH.vocabulary.function_words
    words = words_in(long.lower())
    return " ".join([word[:_LETTERS_OF_A_STEM] for word in words if word not in small])
