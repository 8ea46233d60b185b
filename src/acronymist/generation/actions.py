"""The paper's five actions, and the aligner that finds which of them spell a short form."""

from collections.abc import Sequence
from enum import IntEnum

from acronymist.generation.phrase import lower, upper


class Action(IntEnum):
    """What becomes of one character of the phrase."""

    SKIP = 0
    UPPER = 1
    LOWER = 2
    SPACE = 3
    HYPHEN = 4


def outputs(character: str) -> tuple[str, str, str, str]:
    """Return what each action after `SKIP` makes of a character."""
    return upper(character), lower(character), " ", "-"


def _action(character: str, wanted: str) -> Action | None:
    if wanted in " -":
        return Action.SPACE if wanted == " " else Action.HYPHEN
    given = outputs(character)
    return Action(given.index(wanted) + 1) if wanted in given and wanted.isalnum() else None


def actions_at(short: str, long: str, positions: Sequence[int]) -> list[Action] | None:
    """Return the action for each character of `long`, or None if the positions spell no `short`."""
    rising = list(positions) == sorted(set(positions))
    if not rising or len(positions) != len(short):
        return None
    actions = [Action.SKIP] * len(long)
    for wanted, position in zip(short, positions, strict=True):
        action = _action(long[position], wanted) if 0 <= position < len(long) else None
        if action is None:
            return None
        actions[position] = action
    return actions


def align(short: str, long: str) -> tuple[int, ...] | None:
    """Return the index in `long` that each character of `short` comes from, if the actions can.

    It prefers the starts of words, capitals, and letters that follow one another. Unlike the
    finder's aligners it folds nothing and misses no letter, since each must be an action's output.
    """
    best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for index, wanted in enumerate(short):
        extended = []
        for position, character in enumerate(long):
            if _action(character, wanted) is None:
                continue
            options = [
                (score + _link_merit(long, path, position), path)
                for score, path in best
                if not path or path[-1] < position
            ]
            if options:
                score, path = max(options, key=lambda option: option[0])
                merit = _merit(long, position, wanted, is_last=index == len(short) - 1)
                extended.append((score + merit, (*path, position)))
        if not extended:
            return None
        best = extended
    return max(best, key=lambda option: option[0])[1]


def _merit(long: str, position: int, wanted: str, is_last: bool) -> float:
    character = long[position]
    if wanted in " -":
        return 0 if character.isalnum() else 3 + (character == wanted)
    starts_word = position == 0 or not long[position - 1].isalnum()
    is_plural = is_last and wanted == "s" and not long[position + 1 : position + 2].isalnum()
    return 4 * (starts_word or is_plural) + character.isupper()


def _link_merit(long: str, path: tuple[int, ...], position: int) -> float:
    if not path:
        return 0
    between = long[path[-1] + 1 : position]
    return 1 if not between else 0.5 if between.isalnum() else 0
