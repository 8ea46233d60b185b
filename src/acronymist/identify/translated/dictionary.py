"""What is known of the words of other languages, and how text without spaces falls into words."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from acronymist.text.folding import fold, singular

# The scripts, in the order of the groups of `RUN`.
HAN, KATAKANA, HIRAGANA, HANGUL, DIGITS, ALPHABETIC = range(6)

_HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_HIRAGANA = "\u3041-\u309f"
_HANGUL = "\u1100-\u11ff\uac00-\ud7af"
# A letter or digit of a script that sets its words apart.
LETTER = rf"(?:[^\W_{_HAN}{_KATAKANA}{_HIRAGANA}{_HANGUL}]|[\u0300-\u036f\u00ad])"
HAN_CHARACTER = f"[{_HAN}]"
RUN = re.compile(
    rf"([{_HAN}]+)|([{_KATAKANA}]+)|([{_HIRAGANA}]+)|([{_HANGUL}]+)|(\d+(?!{LETTER}))|({LETTER}+)"
)

_LONGEST_HAN_WORD = 6
_STEM_LETTERS = 5
_LONGEST_PART = 24
_SHORTEST_PART = {KATAKANA: 2, HIRAGANA: 2, HANGUL: 2, ALPHABETIC: 4}
# In the unit of `Entry.rarity`, which is an eighth of a nat.
UNKNOWN_RARITY = 140


class Entry(NamedTuple):
    """What is known of a word.

    Attributes:
        rarity: How surprising it is, in eighths of a nat.
        inside: The log-odds, in sixteenths, that it stands in a long form and not shortly before.
        opens: Likewise, that it is the first word of a long form.
        precedes: Likewise, that it is the last word before one.
        meanings: The stems of its English translations, and how sure each is, in percent.
    """

    rarity: int
    inside: int
    opens: int
    precedes: int
    meanings: Mapping[str, int]


UNKNOWN = Entry(UNKNOWN_RARITY, 0, 0, 0, {})


def key_of(word: str) -> str:
    """Return the spelling under which a word is listed."""
    return unicodedata.normalize("NFKC", word).lower()


def stem_of(word: str) -> str:
    """Return the start of an English word, which its inflections and derivatives share."""
    return fold(word).removesuffix("s")[:_STEM_LETTERS]


def sense_key(short: str) -> str:
    """Return the spelling under which a short form's senses are listed."""
    return fold(singular(short))


def script_of(run: re.Match[str]) -> int:
    """Return the script of a match of `RUN`."""
    return (run.lastindex or 1) - 1


def han_words(run: str, numbers: Mapping[str, int], rarities: Sequence[int]) -> list[str]:
    """Cut a run of Chinese characters into the words whose rarities add up to least."""
    # For each end, the cost of the best way there and where its last word starts.
    best = [(0, 0)]
    for end in range(1, len(run) + 1):
        ways = [(best[-1][0] + UNKNOWN_RARITY, end - 1)]
        for start in range(max(0, end - _LONGEST_HAN_WORD), end):
            if (number := numbers.get(run[start:end])) is not None:
                ways.append((best[start][0] + rarities[number], start))
        best.append(min(ways))
    words, end = [], len(run)
    while end:
        words.append(run[best[end][1] : end])
        end = best[end][1]
    return words[::-1]


class Dictionary:
    """The words of all languages together, and the English senses of short forms."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        words = _lines(arrays["words"])
        self.numbers = dict(zip(words, range(len(words)), strict=True))
        self._rarity = arrays["rarity"].tobytes()
        self._places = arrays["places"]
        self._stems = _lines(arrays["stems"])
        self._meanings = arrays["meanings"]
        self._strengths = arrays["strengths"]
        self._senses = dict(line.partition("\t")[::2] for line in _lines(arrays["senses"]))

    def senses(self, short: str) -> list[list[str]]:
        """Return the stems of each English long form that a short form is known to have."""
        return [each.split() for each in self._senses.get(sense_key(short), "").split(",") if each]

    def entry(self, word: str, script: int) -> Entry:
        """Look a word up. One that is inflected or compound is known by its parts."""
        parts = [self._entry(number) for number in self.parts(word, script)]
        if len(parts) < 2:
            return parts[0] if parts else UNKNOWN
        meanings: dict[str, int] = {}
        for part in parts:
            for stem, strength in part.meanings.items():
                meanings[stem] = max(strength, meanings.get(stem, 0))
        return parts[0]._replace(rarity=UNKNOWN_RARITY, meanings=meanings)

    def parts(self, word: str, script: int) -> Iterator[int]:
        """Yield the number of a word, or else those of the longest listed parts of it."""
        key = key_of(word)
        if key in self.numbers:
            yield self.numbers[key]
            return
        shortest, start = _SHORTEST_PART.get(script, _LONGEST_PART), 0
        while start + shortest <= min(len(key), 2 * _LONGEST_PART):
            ends = range(min(len(key), start + _LONGEST_PART), start + shortest - 1, -1)
            end = next((end for end in ends if key[start:end] in self.numbers), 0)
            if end:
                yield self.numbers[key[start:end]]
            start = end or start + 1

    def han_words(self, run: str) -> list[str]:
        """Cut a run of Chinese characters into its likeliest words."""
        return han_words(run, self.numbers, self._rarity)

    def _entry(self, number: int) -> Entry:
        stems = [self._stems[each] for each in self._meanings[number].tolist()]
        strengths = self._strengths[number].tolist()
        meanings = {stem: each for stem, each in zip(stems, strengths, strict=True) if each}
        inside, opens, precedes = self._places[number].tolist()
        return Entry(self._rarity[number], inside, opens, precedes, meanings)


def _lines(packed: NDArray[Any]) -> list[str]:
    return packed.tobytes().decode("utf-8").split("\n")
