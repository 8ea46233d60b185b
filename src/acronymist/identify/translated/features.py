"""What the trees are told of each candidate. Every feature is a small whole number."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise

from acronymist.identify.core.codes import ARTICLE, CLAUSE, CONJUNCTION, CONTENT, LINK, NUMBER
from acronymist.identify.core.site import CUE_AFTER_SHORT, LONG_IN_BRACKETS
from acronymist.identify.translated.candidates import BEFORE, Candidate, Stretches
from acronymist.identify.translated.dictionary import UNKNOWN
from acronymist.identify.translated.matching import (
    Matcher,
    letter_offer,
    letters_of,
    likeliest_sense,
    stem_offer,
)
from acronymist.identify.translated.places import Extent, Place
from acronymist.identify.translated.words import (
    COMMA,
    EDGE,
    LOWER,
    MIXED,
    QUOTE,
    STOP,
    TITLE,
    UPPER,
    Term,
    Word,
    gap_of,
)
from acronymist.text.folding import fold, singular
from acronymist.text.shapes import ROMAN_NUMERAL, count_capitals

Row = dict[str, int]

_NOWHERE = Word(0, 0, EDGE, Term("", -1, -1, -1, "", "", {}, 0, 0, 0, UNKNOWN))
_NUMBER_FOLLOWS = re.compile(r"\s?(?:\w{1,3}[.°º]{1,2}\s?)?\d+[/-]\d")
_NO_MARGIN = -120
_COMMON_IN_ENGLISH = 6


def rows_of(
    text: str,
    place: Place,
    stretches: Stretches,
    candidates: list[Candidate],
    margins: Mapping[Extent, float],
    senses: list[list[str]],
) -> list[Row]:
    """Describe the rivals at a place. `margins` has the linker's log-odds of those it knows."""
    short = text[slice(*place.short)]
    letters, plain = letters_of(short), fold(singular(short))
    spelling = Matcher("letters", letters, letter_offer)
    meaning = Matcher("sense", likeliest_sense(senses, stretches), stem_offer)
    shared = _place(text, place, stretches, short) | {
        "sense_length": len(meaning.targets),
        "best_margin": _tenths(max(margins.values(), default=-math.inf)),
    }
    rows = [
        shared
        | _edges(candidate)
        | _inside(candidate, plain, len(letters))
        | _own_letters(candidate, letters)
        | spelling.describe(candidate)
        | meaning.describe(candidate)
        | {"margin": _tenths(margins.get(candidate.extent, -math.inf))}
        for candidate in candidates
    ]
    for name in (
        "margin",
        "letters_covered",
        "spelled",
        "letters_fit",
        "sense_covered",
        "sense_fit",
        "boundary",
        "inside_sum",
    ):
        best = max((row[name] for row in rows), default=0)
        for row in rows:
            row[f"{name}_behind"] = best - row[name]
    beside = max((row["spelled"] for row in rows if row["side"] != BEFORE), default=0)
    return [row | {"spelled_beside": beside} for row in rows]


def _tenths(margin: float) -> int:
    return round(max(_NO_MARGIN, 10 * margin))


def _place(text: str, place: Place, stretches: Stretches, short: str) -> Row:
    start, end = place.short
    _, left, right = stretches
    follows = place.pattern in (LONG_IN_BRACKETS, CUE_AFTER_SHORT)
    return {
        "cue": place.is_announced,
        "long_follows": follows,
        "left_words": len(left),
        "right_words": len(right),
        "left_parted": bool(left) and gap_of(text[left[-1].end : start]) == COMMA,
        "right_parted": bool(right) and not follows and gap_of(text[end : right[0].start]) == COMMA,
        "left_role": left[-1].term.role if left else -1,
        "bracket_opens": (left or right or [_NOWHERE])[0].term.entry.inside,
        "other_forms": sum(word.term.case >= MIXED for word in left + right),
        "short_length": len(short),
        "short_capitals": count_capitals(short),
        "short_small": sum(map(str.islower, singular(short))),
        "short_digits": sum(map(str.isdigit, short)),
        "short_marks": sum(not each.isalnum() for each in short),
        "short_slash": "/" in short,
        "short_roman": bool(ROMAN_NUMERAL.fullmatch(short)),
        "short_ascii": short.isascii(),
        "number_follows": bool(_NUMBER_FOLLOWS.match(text, place.after)),
        "tail_length": min(9, len(text[stretches.before[-1].end : place.before[1]].strip()))
        if stretches.before
        else -1,
    }


def _edges(candidate: Candidate) -> Row:
    side, words, first, last, _ = candidate

    def word(number: int) -> Word:
        return words[number] if 0 <= number < len(words) else _NOWHERE

    earlier = next((w for w in reversed(words[:first]) if w.term.role < ARTICLE), _NOWHERE)
    row = {
        "side": side,
        "gap": words[first].gap,
        "second_gap": word(first + 1).gap if first < last else -1,
        "second_role": word(first + 1).term.role if first < last else -1,
        "second_case": word(first + 1).term.case if first < last else -1,
        "second_opens": word(first + 1).term.entry.opens if first < last else -99,
        "previous_gap": word(first - 1).gap,
        "earlier_role": word(first - 2).term.role,
        "earlier_case": earlier.term.case,
        "earlier_inside": earlier.term.entry.inside,
        "earlier_opens": earlier.term.entry.opens,
        "words_before": first,
        "previous_particle": word(first - 1).term.particle,
        "name_before": _name_before(words, first),
        "words_after": len(words) - 1 - last,
        "next_gap": word(last + 1).gap,
        "same_script": word(first - 1).term.script == words[first].term.script,
        "boundary": words[first].term.entry.opens + word(first - 1).term.entry.precedes,
    }
    for name, each in ("previous", word(first - 1)), ("first", words[first]), ("last", words[last]):
        term = each.term
        row |= {
            f"{name}_script": term.script,
            f"{name}_role": term.role,
            f"{name}_case": term.case,
            f"{name}_length": len(term.written),
            f"{name}_english": term.english,
            f"{name}_rarity": term.entry.rarity,
            f"{name}_inside": term.entry.inside,
            f"{name}_opens": term.entry.opens,
            f"{name}_precedes": term.entry.precedes,
        }
    return row


def _name_before(words: list[Word], first: int) -> int:
    """Count the words back to a capitalised one that an article or a mark opens, or return 0."""
    for number in range(first - 1, -1, -1):
        word = words[number]
        if word.term.role == CLAUSE or words[number + 1].gap >= STOP:
            break
        opened = word.gap >= QUOTE or words[number - 1].term.role == ARTICLE
        if word.term.case == TITLE and word.term.role == CONTENT and opened:
            return first - number
    return 0


def _inside(candidate: Candidate, short: str, letters: int) -> Row:
    words = candidate.words[candidate.first : candidate.last + 1]
    terms = [word.term for word in words]
    content = [term for term in terms if term.role < ARTICLE] or terms
    roles, gaps = [term.role for term in terms], [word.gap for word in words[1:]]
    insides = [term.entry.inside for term in content]
    halves = sum(term.halves for term in terms)
    return {
        "words": len(words),
        "surplus": halves - 2 * letters,
        "halves_per_letter": 10 * halves // max(letters, 1),
        "characters_per_letter": 4 * sum(len(term.plain) for term in terms) // max(letters, 1),
        "articles": roles.count(ARTICLE),
        "links": roles.count(LINK),
        "conjunctions": roles.count(CONJUNCTION),
        "clause_words": roles.count(CLAUSE),
        "particles": sum(term.particle > 0 for term in terms),
        "numbers": roles.count(NUMBER),
        "commas": gaps.count(COMMA),
        "quotes": gaps.count(QUOTE),
        "widest_gap": max(gaps, default=-1),
        "titled": sum(term.case == TITLE for term in content),
        "titled_later": sum(term.case == TITLE for term in content[1:]),
        "small": sum(term.case == LOWER for term in content),
        "acronyms": sum(term.case == UPPER for term in content),
        "holds_short": any(term.plain == short for term in terms),
        "english_share": 10 * sum(t.english >= _COMMON_IN_ENGLISH for t in content) // len(content),
        "script_changes": sum(a.script != b.script for a, b in pairwise(terms)),
        "inside_sum": sum(insides),
        "inside_least": min(insides),
        "inside_mean": sum(insides) // len(insides),
        "precedes_most": max(term.entry.precedes for term in terms),
        "opens_later": max((term.entry.opens for term in terms[1:]), default=-99),
    }


def _own_letters(candidate: Candidate, letters: str) -> Row:
    terms = [word.term for word in candidate.words[candidate.first : candidate.last + 1]]
    return {
        "first_spells": terms[0].plain[:1] == letters[:1],
        "first_sureness": max(terms[0].initials.values(), default=0),
        "spelled": _share_in_order(letters, "".join(term.capitals for term in terms)),
        "spelled_inside": _share_in_order(letters, "".join(term.plain for term in terms)),
    }


def _share_in_order(letters: str, written: str) -> int:
    """Return the percentage of the letters that are found in order, passing over the others."""
    place = found = 0
    for letter in letters:
        if (index := written.find(letter, place)) >= 0:
            place, found = index + 1, found + 1
    return 100 * found // max(len(letters), 1)
