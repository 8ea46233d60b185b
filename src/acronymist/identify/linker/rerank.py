"""Asking the generator which of two likely long forms people would shorten that way."""

import json
import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from acronymist.identify.linker.candidates import Option
from acronymist.identify.linker.linker import long_form_of
from acronymist.system.model_folder import BUNDLED, ModelFolder

CONSTANTS_FILE = "constants.json"

Settle = Callable[[str, list[Option]], None]


class Contender(NamedTuple):
    """A pair, the options that read it, and its probability against its rivals and against none."""

    pair: tuple[str, str]
    options: list[Option]
    chance: float


class Tiebreaker(NamedTuple):
    """How far the generator is heeded. The trees already know most of what it does.

    Attributes:
        weight: The power to which its probabilities are raised.
        floor: The least log-probability that it may give a pair, against the best. It is too
            sure that a word which gives no letter is no part of a long form.
        close: It is asked if the second likeliest long form has at least this probability.
        least: It scores those that have at least this one.
    """

    weight: float
    floor: float
    close: float
    least: float

    def contenders(self, text: str, rivals: list[Option]) -> list[Contender]:
        """Return the likely pairs, best first, if two are close."""
        odds = [math.exp(option.margin) for option in rivals]
        total = 1 + sum(odds)
        if total - 1 - max(odds) < self.close * total:
            return []
        # Two patterns may propose the same words.
        readings: dict[tuple[str, str], list[Option]] = {}
        for option, own in zip(rivals, odds, strict=True):
            if own >= self.least * total:
                short = text[option.site.short_start : option.site.short_end]
                readings.setdefault((short, long_form_of(text, option)), []).append(option)
        found = [
            Contender(pair, options, sum(math.exp(each.margin) for each in options) / total)
            for pair, options in readings.items()
        ]
        found.sort(key=lambda each: -each.chance)
        return found if len(found) > 1 and found[1].chance >= self.close else []

    def settle(self, text: str, rivals: list[Option]) -> None:
        """Move odds between the contenders. Their sum stays as it is."""
        if not (contenders := self.contenders(text, rivals)):
            return
        shifts = [self.weight * max(each, self.floor) for each in spellings_of(contenders)]
        before = sum(each.chance for each in contenders)
        after = sum(each.chance * math.exp(by) for each, by in zip(contenders, shifts, strict=True))
        for contender, shift in zip(contenders, shifts, strict=True):
            for option in contender.options:
                option.margin += shift + math.log(before / after)


def spellings_of(contenders: list[Contender]) -> list[float]:
    """Return the generator's log-probability of each pair, less that of the best."""
    from acronymist.generation.generator import default_generator, log_probabilities

    scores = log_probabilities(default_generator(), [each.pair for each in contenders])
    return [float(each) for each in scores - scores.max()]


@cache
def default_tiebreaker() -> Tiebreaker:
    """Return the tiebreaker with the constants in the package."""
    folder = ModelFolder.open(BUNDLED / "tiebreaker", "tiebreaker")
    return Tiebreaker(**json.loads(folder.file(CONSTANTS_FILE).read_bytes()))


def settle(text: str, rivals: list[Option]) -> None:
    """Settle a close call with the tiebreaker in the package."""
    default_tiebreaker().settle(text, rivals)
