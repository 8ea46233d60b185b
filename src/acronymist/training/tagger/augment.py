"""Constructed sentences: real ones, rewritten in ways that abstracts seldom show."""

import random
from collections.abc import Callable
from itertools import pairwise

from acronymist.lang.language import ENGLISH
from acronymist.tagging.labels import spans_of
from acronymist.tagging.sentences import Sentence
from acronymist.text.lexicon import frequency

_Pairs = list[tuple[str, str]]

# L is the long form and S the short one.
_WORDINGS = """
    S ( L ) | S ( L ) | S ( L ) | S ( the L ) | S ( short for L ) | S ( i.e. , L ) | S [ L ]
    | L , or S , | L or S | L , S , | L S | L - S | L : S | S : L | S , L , | S - L | S = L
    | S , the L , | S , a L , | S , or L , | S , which stands for L , | S stands for L and
    | S denotes the L and | S is the L , | S , i.e. , L , | L , called S , | L , known as S ,
    | L , denoted by S , | L , abbreviated as S , | L , namely S , | L ( or S ) | L [ S ]
    | L ( S for short ) | L ( S , see below ) | L ( S ; Lee , 2004 ) | L ( denoted S )
    | L ( e.g. , S ) | L ( S ( ) ) | L ( S , ) | L ( the " S " ) | " L " ( S ) | L ( ) ( S )
""".split("|")
_BEFORE_A_NAME = frozenset("the of with for in using by to and a".split())
_MODALS = frozenset("must should shall may can will not only all never always".split())
_NUMBERED = "Phase Type Part Section Table Chapter Class Stage Title Annex Case Level War".split()
_NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIV XV XVIII XX IIa IIIb".split()
_HEADINGS = """INTRODUCTION | RELATED WORK | METHODS | RESULTS AND DISCUSSION | NOTE : | WARNING :
    | BACKGROUND : | AIM : | CONCLUSIONS : | DESIGN : | SETTING : | TIP : | STEP 2 : | TODO :
    | TERMS OF USE | PART II . | MAIN OUTCOME MEASURES : | ABSTRACT | SCOPE""".split("|")


def vary(sentence: Sentence, chance: random.Random) -> Sentence | None:
    """Return the sentence rewritten in one way, or None if that way does not fit it."""
    pairs = list(zip(sentence.tokens, sentence.labels or (), strict=True))
    rewrite = chance.choices(list(_REWRITES), list(_REWRITES.values()))[0]
    varied = rewrite(pairs, chance)
    if not varied:
        return None
    return Sentence("", [token for token, _ in varied], [label for _, label in varied])


def _plain(words: str) -> _Pairs:
    return [(word, "O") for word in words.split()]


def _split_at_definition(
    pairs: _Pairs, chance: random.Random
) -> tuple[_Pairs, _Pairs, _Pairs, _Pairs] | None:
    """Return what is before a `long (short)`, its long form, its short form, and what is after."""
    spans = spans_of([label for _, label in pairs])
    found = [
        (pairs[: long.start], pairs[long.start : long.end], pairs[short.start : short.end], after)
        for long, short in pairwise(spans)
        if (long.kind, short.kind) == ("long", "short")
        and pairs[long.end : short.start] == _plain("(")
        and pairs[short.end : short.end + 1] == _plain(")")
        and (after := pairs[short.end + 1 :])
    ]
    return chance.choice(found) if found else None


def _reword(pairs: _Pairs, chance: random.Random) -> _Pairs | None:
    if not (parts := _split_at_definition(pairs, chance)):
        return None
    before, long, short, after = parts
    forms = {"L": long, "S": short}
    worded = [p for word in chance.choice(_WORDINGS).split() for p in forms.get(word, _plain(word))]
    if worded[-1][0] == "," and not after[0][0].isalnum():
        worded.pop()
    return before + worded + after


def _set_apart(pairs: _Pairs, chance: random.Random) -> _Pairs | None:
    """Take the short form out of its brackets, and put it elsewhere in the sentence."""
    if not (parts := _split_at_definition(pairs, chance)):
        return None
    before, long, short, after = parts
    rest = before + long + after
    places = [
        n for n, (word, label) in enumerate(rest, 1) if word in _BEFORE_A_NAME and label == "O"
    ]
    # Two words often spell a short form by chance, so few such examples are made.
    if not places or len(long) < (2 if chance.random() < 0.25 else 3):
        return None
    place = chance.choice(places)
    return rest[:place] + short + rest[place:]


def _glue_bracket(pairs: _Pairs, chance: random.Random) -> _Pairs | None:
    """Leave `networks(RNNs` whole, as tokenizers do where no space comes before the bracket."""
    if not (parts := _split_at_definition(pairs, chance)) or len(parts[2]) > 1:
        return None
    before, [*long, (last, label)], [(short, _)], after = parts
    return [*before, *long, (f"{last}({short}", label), *_plain(")"), *after]


def _shout_word(pairs: _Pairs, chance: random.Random) -> _Pairs | None:
    places = [
        place
        for place, (word, label) in enumerate(pairs)
        if label == "O" and (word in _MODALS or (len(word) > 3 and frequency(word) > 300))
    ]
    modals = [place for place in places if pairs[place][0] in _MODALS]
    if not places:
        return None
    place = chance.choice(modals if modals and chance.random() < 0.5 else places)
    return [*pairs[:place], *_plain(pairs[place][0].upper()), *pairs[place + 1 :]]


def _shout_phrase(pairs: _Pairs, chance: random.Random) -> _Pairs | None:
    start = chance.choice([0, chance.randrange(len(pairs))])
    end = start + chance.choice([3, 4, 6, 10, len(pairs)])
    phrase = pairs[start:end]
    if any(label.endswith("long") for _, label in phrase) or len(phrase) < 3:
        return None
    shouted = [(word.upper() if label == "O" else word, label) for word, label in phrase]
    return pairs[:start] + shouted + pairs[end:]


def _add_heading(pairs: _Pairs, chance: random.Random) -> _Pairs:
    words = [w for w, label in pairs if label == "O" and w.isalpha() and frequency(w) > 100]
    if chance.random() < 0.5 or len(words) < 4 or words[-1] in ENGLISH.vocabulary.function_words:
        return _plain(chance.choice(_HEADINGS)) + pairs
    return _plain(" ".join(words[-chance.randint(2, 4) :]).upper()) + pairs


def _add_numeral(pairs: _Pairs, chance: random.Random) -> _Pairs | None:
    places = [n for n, pair in enumerate(pairs, 1) if pair in _plain("in of for and")]
    if not places:
        return None
    place, noun = chance.choice(places), chance.choice(_NUMBERED)
    added = _plain(f"{chance.choice([noun, noun.lower()])} {chance.choice(_NUMERALS)}")
    return pairs[:place] + added + pairs[place:]


# Each rewrite, and how often it is tried.
_REWRITES: dict[Callable[[_Pairs, random.Random], _Pairs | None], float] = {
    _reword: 8,
    _set_apart: 2.5,
    _glue_bracket: 1,
    _shout_word: 2,
    _shout_phrase: 1,
    _add_heading: 1,
    _add_numeral: 0.5,
}
