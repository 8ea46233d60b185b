"""Fitting new words to a sentence that is not English, where we inflect nothing."""

import re

from acronymist._results import Definition, Span
from acronymist.lang.language import Language
from acronymist.tasks.editing.placing import Rewrite

_REACH = 20
_WORD_BEFORE = re.compile(r"([^\W\d_]+)(?:['’]|\s+)[*_]*\Z")
_ENDING = re.compile(r"['’:]?[^\W\d_]+")
_COMPOUND = re.compile(r"[-‐‑]\w")


def can_stand_for(text: str, span: Span, defined: Definition | None, language: Language) -> bool:
    """Say whether a long form, just as it was written, fits the place of its short form.

    In a language that inflects, it does after the article that it had in its definition.
    """
    has_ending = language.writing.has_spaces and _ENDING.match(text, span.end)
    if (
        has_ending
        or _COMPOUND.match(text, span.end)
        or text.endswith(("-", "‐", "‑"), 0, span.start)
    ):
        return False
    if not language.grammar.inflects:
        # A Chinese thesis has an English abstract, whose articles would have to follow.
        before = _word_before(text, span.start)
        return not (before and before.isascii())
    if defined is None or defined.short.text != span.text or defined.long.end > defined.short.start:
        return False
    article, own = (_word_before(text, each.start) for each in (span, defined.long))
    return article == own and article in language.neighbours.determiners


def appended(text: str, span: Span, phrase: str, language: Language) -> list[Rewrite]:
    """Return the rewrite that puts a phrase after a short form; none within a compound."""
    writing, end = language.writing, span.end
    # A Korean particle follows the bracket, and an ending such as that of "SMV'er" comes first.
    if writing.has_spaces and not writing.particles and (ending := _ENDING.match(text, end)):
        end = ending.end()
    if _COMPOUND.match(text, end):
        return []
    opening, closing = writing.brackets
    return [Rewrite(end, end, opening + phrase + closing)]


def _word_before(text: str, offset: int) -> str:
    word = _WORD_BEFORE.search(text, max(0, offset - _REACH), offset)
    return word[1].lower() if word else ""
