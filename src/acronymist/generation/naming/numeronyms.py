"""Numeronyms: a long word's first and last letters, around the count of those between."""

from acronymist._results import Candidate

_MIN_LETTERS = 10
# Too few have been coined to learn from, so they get the last places of the usual ten.
_PLACES = 10


def numeronyms_of(phrase: str) -> dict[str, tuple[int, ...]]:
    """Return those of a single long word, in small letters and as typed, with their positions."""
    if len(phrase) < _MIN_LETTERS or not (phrase.isalpha() and phrase.lower() != phrase.upper()):
        return {}
    count = str(len(phrase) - 2)
    typed = phrase[0] + count + phrase[-1]
    positions = (0, *[0] * len(count), len(phrase) - 1)
    return {text: positions for text in (typed.lower(), typed) if len(text) == len(positions)}


def with_numeronyms(phrase: str, ranked: list[Candidate]) -> list[Candidate]:
    """Bring the phrase's numeronyms among the first ten, keeping the total probability."""
    numeronyms = numeronyms_of(phrase)
    if not numeronyms:
        return ranked
    own = {each.text: each.probability for each in ranked}
    others = [each for each in ranked if each.text not in numeronyms]
    before = others[: _PLACES - len(numeronyms)]
    least = before[-1].probability
    added = [Candidate(text, max(own.get(text, 0), least), at) for text, at in numeronyms.items()]
    pool = sorted([*before, *added, *others[len(before) :]], key=lambda each: -each.probability)
    scale = sum(own.values()) / sum(each.probability for each in pool)
    return [Candidate(each.text, each.probability * scale, each.positions) for each in pool]
