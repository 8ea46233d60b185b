"""What general text says of a term: how rare it is, and what it is taken to mean."""

import math
from functools import lru_cache

from acronymist.inventory.inventory import Inventory, default_inventory, store_of
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.model import default_model
from acronymist.tasks.search.spellings import tokens_of
from acronymist.text.lexicon import frequency
from acronymist.text.senses import short_key, similarity

ESTABLISHED = 10
"""A sense that this many documents define is no one author's coinage."""

# About how many texts the lexicon's words were counted in.
_TEXTS = 275_000
# A handful of documents says little about how often a thing is written.
_SMALLEST_CORPUS = 5000
# A corpus that is searched for a word is richer in it than general text is.
_LEAST_SHARE = 0.002
_FAMILIAR_USES = 100
_FAMILIAR_DEFINED = 0.05


def rarity(phrase: str) -> float:
    """Estimate the sum of the words' inverse document frequencies, by which BM25 weighs them."""
    return sum(math.log1p(1 / (_LEAST_SHARE + _share(token))) for token in tokens_of(phrase))


@lru_cache(maxsize=1 << 14)
def _share(token: str) -> float:
    model = default_model()
    in_capitals = sum(model.usage(token.upper()).used.values()) / sum(model.documents.values())
    return in_capitals + frequency(token) / _TEXTS


def in_general_text(documents: int, inventory: Inventory) -> int:
    """Scale a count in an inventory's corpus, so that it compares with a word's frequency."""
    return round(documents * _TEXTS / max(store_of(inventory).documents, _SMALLEST_CORPUS))


def is_taken(short: str, long: str, count: int) -> bool:
    """Say whether everyone knows the short form as something else, as they know `RNA`.

    Such a sense is seldom defined, so a corpus's definitions do not show that it is the usual one.
    Only a `count` of many documents that define this `long` form speaks against that.
    """
    if count >= ESTABLISHED:
        return False
    used, defined = (sum(counts.values()) for counts in default_model().usage(short_key(short)))
    if used < _FAMILIAR_USES or defined > _FAMILIAR_DEFINED * used:
        return False
    usual = default_inventory().lookup(short)[:1]
    return not any(
        similarity(ENGLISH.long_key(each.long), ENGLISH.long_key(long)) for each in usual
    )
