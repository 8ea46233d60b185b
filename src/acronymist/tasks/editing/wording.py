"""Fitting new words to an English sentence: article, capital, number and possessive."""

import re
from collections.abc import Iterator

from acronymist._results import Span
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import any_of
from acronymist.tasks.editing.placing import Rewrite

PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]")

_REACH = 60
_ARTICLES = [f"{each}|{each.capitalize()}" for each in ENGLISH.grammar.indefinite_articles]
_ARTICLE = re.compile(rf"(?<![\w'’./-])({any_of(_ARTICLES)})\s(?:[\s>*_\"'“‘]|<\w+>)*\Z")
_POSSESSIVE = re.compile(r"[*_]{0,3}" + ENGLISH.grammar.possessive)
_OPENING_QUOTE = re.compile(r"(?<!\w)['‘][^'’]*\Z")
_COMPOUND = re.compile(r"[-‐‑][a-z]{2}")
_COUNTED = re.compile(
    rf"(?<![\w.-])(?:{any_of(ENGLISH.editing.before_plurals)}|[2-9]|\d\d)\s+(?:(?:of\s+)?the\s+)?\Z",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(r"\s*(\w*)")


def capitalised(phrase: str) -> str:
    """Give a phrase its capital, unless case matters at its start, as in `mRNA` or `c-Jun`."""
    first = re.match(r"[a-zà-ÿ]{2,}\b", phrase)
    return phrase[0].upper() + phrase[1:] if first else phrase


def replacing_words(text: str, span: Span, phrase: str, tail: str = "") -> Iterator[Rewrite]:
    """Yield the rewrites that put a phrase, and then a `tail`, in the place of a short form."""
    possessive = possessive_after(text, span)
    if possessive and is_plural_with_apostrophe(text, span):
        phrase, possessive = ENGLISH.grammar.in_plural(phrase), None
        span = Span(span.text, span.start, span.end + len("'s"))
    else:
        phrase = in_its_role(text, span, phrase)
    yield from fitting_article(text, span, phrase)
    if not article_before(text, span) and ENGLISH.sentences.starts_at(text, span.start):
        phrase = capitalised(phrase)
    yield Rewrite(span.start, span.end, phrase + tail)
    if possessive and possessive[2] != (ending := ENGLISH.grammar.after_apostrophe(phrase)):
        yield Rewrite(*possessive.span(2), ending)


def appending_words(text: str, span: Span, phrase: str, doubt: str = "") -> Iterator[Rewrite]:
    """Yield the rewrite that puts a phrase in brackets after a short form."""
    phrase, end = in_its_role(text, span, phrase), span.end
    if possessive := possessive_after(text, span):
        end = possessive.end()
        if is_plural_with_apostrophe(text, span):
            phrase = ENGLISH.grammar.in_plural(phrase)
        else:
            phrase += possessive[1] + ENGLISH.grammar.after_apostrophe(phrase)
    yield Rewrite(end, end, f" ({phrase}{doubt})")


def fitting_article(text: str, span: Span, phrase: str) -> Iterator[Rewrite]:
    """Yield the change of `a` or `an` before a span, if the phrase for it needs the other."""
    article = article_before(text, span)
    if article and (needed := ENGLISH.grammar.article_for(phrase, article[1])) != article[1]:
        yield Rewrite(*article.span(1), needed)


def in_its_role(text: str, span: Span, phrase: str) -> str:
    """Some authors define `dendritic cells (DC)`, and then write `a DC` or `DC-based`."""
    is_modifier = article_before(text, span) or _COMPOUND.match(text, span.end)
    is_singular = is_modifier and not span.text.endswith("s")
    is_one = re.search(ENGLISH.grammar.before_singular, text[max(0, span.start - 12) : span.start])
    if is_singular or (is_one and not span.text.endswith("s")):
        return ENGLISH.grammar.as_modifier(phrase)
    return phrase


def article_before(text: str, span: Span) -> re.Match[str] | None:
    """Return the indefinite article before a span, as the match's first group."""
    article = _ARTICLE.search(text, max(0, span.start - _REACH), span.start)
    if article is None or PARAGRAPH_BREAK.search(article[0]):
        return None
    # The "A" of "group A" is a name.
    is_name = article[1] == "A" and not ENGLISH.sentences.starts_at(text, article.start())
    return None if is_name else article


def possessive_after(text: str, span: Span) -> re.Match[str] | None:
    """Return the apostrophe after a span and its ending, as the match's two groups."""
    possessive = _POSSESSIVE.match(text, span.end)
    if possessive is None or possessive[2]:
        return possessive
    closes_quote = _OPENING_QUOTE.search(text, max(0, span.start - _REACH), span.start)
    return None if closes_quote else possessive


def is_plural_with_apostrophe(text: str, span: Span) -> bool:
    """Say whether `PO's` is a plural, as it is in `three PO's today` and `the PO's are late`."""
    if text[span.end : span.end + 2] not in ("'s", "’s"):
        return False
    following = _NEXT_WORD.match(text, span.end + 2)
    if following and following[1] in ENGLISH.editing.after_plurals:
        return True
    return bool(_COUNTED.search(text, max(0, span.start - _REACH), span.start))
