"""Asking the generator which of two likely long forms people would shorten that way."""

from collections.abc import Callable

import numpy as np

from acronymist.identify.linker.candidates import Option
from acronymist.identify.linker.linker import long_form_of

Settle = Callable[[str, list[Option]], None]

_CLOSE = 0.25
_CONTENDER = 0.02
_MAX_CONTENDERS = 4
# The trees already know most of what the generator does. These were chosen on the gold corpora.
_WEIGHT = 0.25


def settle(text: str, rivals: list[Option]) -> None:
    """Move odds between the likeliest rivals, if two are close. Their sum stays as it is."""
    ranked = sorted(rivals, key=lambda option: -option.margin)
    odds = np.exp([option.margin for option in ranked])
    chances = odds[:_MAX_CONTENDERS] / (1 + odds.sum())
    if len(ranked) < 2 or chances[1] < _CLOSE:
        return
    from acronymist.generation.generator import default_generator, log_probabilities

    contenders = ranked[: (chances >= _CONTENDER).sum()]
    pairs = [
        (text[each.site.short_start : each.site.short_end], long_form_of(text, each))
        for each in contenders
    ]
    before = odds[: len(contenders)]
    spellings = log_probabilities(default_generator(), pairs)
    after = before * np.exp(_WEIGHT * (spellings - spellings.max()))
    for option, margin in zip(contenders, np.log(after * before.sum() / after.sum()), strict=True):
        option.margin = float(margin)
