"""The keys that inventories and word vectors hold on disk, which know fewer plurals than we do."""

import zlib
from itertools import islice, product

from acronymist.lang.language import ENGLISH
from acronymist.lang.plurals import Plurals
from acronymist.text.senses import folded_words, sense_key

# Each irregular noun of a long form doubles its keys. No real one has more than a few.
_MAX_KEYS = 256

stored_singular = Plurals(
    (row for row in ENGLISH.grammar.plural_endings if row[-1] == "stored"),
    ENGLISH.grammar.never_plural,
).singular


def long_hash(long: str) -> int:
    """Return the number under which a long form is stored. It takes two bytes."""
    return _hashed(sense_key(long, stored_singular))


def long_hashes(long: str) -> set[int]:
    """Return the numbers under which a long form's sense may be stored, singular or plural."""
    keys = product(*map(_stored_forms, folded_words(long)))
    return {_hashed("".join(key)) for key in islice(keys, _MAX_KEYS)}


def _stored_forms(word: str) -> list[str]:
    plurals = ENGLISH.grammar.plurals
    stem = plurals.stem(word)
    forms = word, stem, plurals.plural(stem), plurals.plural(stem) + "s"
    return list(dict.fromkeys(stored_singular(f) for f in forms if plurals.stem(f) == stem))


def _hashed(key: str) -> int:
    return zlib.crc32(key.encode()) & 0x7FFF
