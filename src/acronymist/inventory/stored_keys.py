"""The keys that inventories and word vectors hold on disk, which know fewer plurals than we do."""

import zlib
from itertools import islice, product

from acronymist.lang.language import ENGLISH
from acronymist.lang.plurals import Plurals
from acronymist.text.folding import fold
from acronymist.text.senses import word_key, words_in

# An irregular or very short word doubles a long form's keys. No real one has many such words.
_MAX_KEYS = 256

stored_singular = Plurals(
    (row for row in ENGLISH.grammar.plural_endings if row[-1] == "stored"),
    ENGLISH.grammar.never_plural,
).singular


def long_hash(long: str) -> int:
    """Return the number under which a long form is stored. It takes two bytes."""
    return _hashed("".join(stored_singular(fold(word)) for word in words_in(long)))


def long_hashes(long: str) -> set[int]:
    """Return the numbers under which a long form's sense may be stored, singular or plural."""
    keys = product(*map(_stored_forms, words_in(long)))
    return {_hashed("".join(key)) for key in islice(keys, _MAX_KEYS)}


def _stored_forms(word: str) -> list[str]:
    plurals = ENGLISH.grammar.plurals
    stem = word_key(word, plurals.stem)
    plural = plurals.plural(stem)
    forms = fold(word), stem, stem + "s", plural, plural.removesuffix("s") + "s"
    return list(dict.fromkeys(map(stored_singular, forms)))


def _hashed(key: str) -> int:
    return zlib.crc32(key.encode()) & 0x7FFF
