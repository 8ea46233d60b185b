"""More examples, made from the labelled ones, of what the open texts have too seldom."""

import random
from collections.abc import Iterator

from acronymist.identify.linker.linker import Linker
from acronymist.training.translated.labels import Labelled, labelled_in

# One example in so many is used again.
_ANNOUNCED_DEFINITIONS, _ANNOUNCED_OTHERS = 5, 60
_MIN_NAME_WORDS = 5
_CONTEXT = 300


def announced(examples: list[Labelled]) -> Iterator[Labelled]:
    """Yield some examples as if a cue announced them, which nearly always means a definition."""
    defined = [each for each in examples if each.long]
    others = [each for each in examples if not each.long and each.place.before[1]]
    for each in defined[::_ANNOUNCED_DEFINITIONS] + others[::_ANNOUNCED_OTHERS]:
        yield each._replace(place=each.place._replace(is_announced=True))


def renamed(examples: list[Labelled], linker: Linker, chance: random.Random) -> Iterator[Labelled]:
    """Give long names another name's short form, as if it came from a third language."""
    names = [
        each
        for each in examples
        if each.long[:1].isupper()
        and len(each.long.split()) >= _MIN_NAME_WORDS
        and each.text.endswith(f"{each.long} (", 0, each.place.short[0])
    ]
    for each in names[::2]:
        start, end = each.place.short
        before, short = each.text[max(0, start - _CONTEXT) : start], chance.choice(names).short
        mark = (len(before), len(before) + len(short)), each.long
        text = before + short + each.text[end : end + _CONTEXT]
        yield from labelled_in(text, [mark], each.language, linker)
