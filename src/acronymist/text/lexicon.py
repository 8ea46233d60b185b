"""How often English words are written in lower case, and what follows from that."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from functools import cache, lru_cache

from acronymist.system.model_folder import BUNDLED, ModelFolder

WORDS_FILE = "words.tsv.gz"

_BLOCK = re.compile(r"(?s:.{1,500}).*")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-\u2010\u00ad][ \t]*[\r\n]\s*(?=([^\W\d_]+))")
_LINE_END_HYPHEN = re.compile(r"(?<=\S[-\u2010\u2013/])[ \t]*[\r\n]\s*+(?=(\w*))")


@cache
def _blocks() -> tuple[str, ...]:
    """Return runs of lines, in order. A line is a line break, a word, a tab and its count.

    A dictionary is slow to fill, and so is a list of all the lines.
    """
    data = ModelFolder.open(BUNDLED / "lexicon", "lexicon").file(WORDS_FILE).read_bytes()
    return tuple(_BLOCK.findall("\n" + gzip.decompress(data).decode("utf-8").rstrip()))


def word_counts() -> Iterator[tuple[str, int]]:
    """Yield every word with its frequency."""
    lines = (line for block in _blocks() for line in block[1:].split("\n"))
    return ((word, int(count)) for word, count in map(str.split, lines))


@lru_cache(maxsize=1 << 15)
def frequency(word: str) -> int:
    """Return how often a word, or two words with a hyphen, was seen in lower case."""
    blocks, start = _blocks(), f"\n{word.lower()}\t"
    block = blocks[bisect_left(blocks, start + "~") - 1]
    return int(block.partition(start)[2].partition("\n")[0] or 0)


def is_real_hyphen(before: str, after: str, document_words: Container[str] = ()) -> bool:
    """Say whether a hyphen at the end of a line belongs to the word.

    `document_words`, in lower case, show how the author spells; they outweigh the lexicon.
    """
    joined, hyphenated = (before + after).lower(), f"{before}-{after}".lower()
    if (joined in document_words) != (hyphenated in document_words):
        return hyphenated in document_words
    if after[0].isupper() != before.isupper():
        return True
    if frequency(joined) or frequency(hyphenated):
        return frequency(hyphenated) > frequency(joined)
    return min(len(before), len(after)) > 2 and min(frequency(before), frequency(after)) >= 30


def mend_broken_words(text: str, joints: Container[str]) -> str:
    """Join the words that a hyphen splits over two lines, keeping the real hyphens.

    Before one of the `joints` a hyphen is suspended, as in "pre- and post-operative".
    """

    def mend(broken: re.Match[str]) -> str:
        before, after = broken.groups()
        if "\u00ad" in broken[0]:
            return before
        if after in joints and not frequency(before + after):
            return broken[0]
        return before + "-" if is_real_hyphen(before, after) else before

    mended = _BROKEN_WORD.sub(mend, text)
    return _LINE_END_HYPHEN.sub(lambda gap: gap[0] if gap[1] in joints else "", mended)
