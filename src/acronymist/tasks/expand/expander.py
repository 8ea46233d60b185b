"""Spelling out a text's short forms, so that any piece of it can be read alone."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from acronymist._document import Document, as_document
from acronymist._results import Analysis, Meaning, Span
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory, default_inventory
from acronymist.lang.language import ENGLISH
from acronymist.lang.phrases import any_of
from acronymist.tasks.editing.edits import Change, Expansion, apply
from acronymist.tasks.editing.original import Original
from acronymist.tasks.expand.grammar import capitalised
from acronymist.tasks.expand.long_forms import LongForms
from acronymist.tasks.guess import with_guesses
from acronymist.text.extents import Extents

_REACH = 60
_PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]")
_ARTICLES = [f"{each}|{each.capitalize()}" for each in ENGLISH.grammar.indefinite_articles]
_ARTICLE = re.compile(rf"(?<![\w'’./-])({any_of(_ARTICLES)})\s(?:[\s>*_\"'“‘]|<\w+>)*\Z")
_POSSESSIVE = re.compile(r"[*_]{0,3}" + ENGLISH.grammar.possessive)
_OPENING_QUOTE = re.compile(r"(?<!\w)['‘][^'’]*\Z")
_COMPOUND = re.compile(r"[-‐‑][a-z]{2}")
_NAME_BEFORE = re.compile(r"[a-z,]\s+[A-Z][a-z]+-\Z")
_NAME_AFTER = re.compile(r"(?<=[a-z]-)\w+-[A-Z]")
# A file's name, or a path: "HRV.csv", "data/HRV/x", "./HRV" or "C:\HRV", but not "PET/CT/MRI".
_PATH = re.compile(
    r"""(?<![^\s(\[<"'“‘`=])(?:[\w./\\~-]*\w\.[a-z][a-z\d]{0,7}\b(?<!\.[a-z])
    | (?:[.~]{0,2}/|[A-Za-z]:\\)[\w./\\-]+ | (?=[\w.-]*[/\\][\w.-]+[/\\])[a-z][\w./\\-]+)""",
    re.VERBOSE,
)
_BRACKET_BEFORE = re.compile(r"[(\[]\W{0,3}\Z")
_BRACKET_AFTER = re.compile(r"(?:['’]s?)?\s*[(\[]")


def expand(
    text: str | Document,
    *,
    append: bool = False,
    once_per_paragraph: bool = False,
    guess: bool = False,
    finder: Finder | None = None,
    inventory: Inventory | None = None,
    analysis: Analysis | None = None,
) -> Expansion:
    """Replace each short form with its long form. Definitions, code and links stay as they are.

    Args:
        text: The text, or a document whose text is expanded.
        append: Keep the short form, and put the long form after it in brackets.
        once_per_paragraph: Spell out only the first mention of a sense in each paragraph.
        guess: Also append the inventory's guess, with a question mark, to undefined short forms.
        finder: Use this finder, and so its glossary, in place of the default.
        inventory: Guess from this inventory, in place of the one in the package.
        analysis: The text's analysis, if you have it already.
    """
    finder = finder or default_finder()
    document = as_document(text)
    guesses = (inventory or default_inventory()) if guess else None
    expander = Expander(finder, append, once_per_paragraph, guesses)
    return expander.expand(document, analysis or finder.find(document), Original(document.text))


@dataclass(frozen=True, slots=True)
class Expander:
    """The choices of `expand`. With an `inventory`, it guesses."""

    finder: Finder
    append: bool
    once_per_paragraph: bool
    inventory: Inventory | None

    def expand(self, document: Document, analysis: Analysis, original: Original) -> Expansion:
        """Edit the original by the analysis of its document."""
        if self.inventory:
            analysis = with_guesses(document, analysis, self.inventory)
        changes: list[Change] = []
        for span, phrase, meaning in self._wanted(document, analysis, original):
            # A guess may be wrong, so it never takes the place of what the author wrote.
            write = _appended if self.append or meaning.origin == "guess" else _replaced
            changes += write(original, span, phrase, meaning)
        return apply(original.text, changes)

    def _wanted(
        self, document: Document, analysis: Analysis, original: Original
    ) -> Iterator[tuple[Span, str, Meaning]]:
        """Yield the mentions to spell out, as they stand in the original, with their words."""
        text = document.text
        long_forms = LongForms(text, analysis, self.finder.glossary)
        defining = {definition.short.start for definition in analysis.definitions}
        left_alone = self._left_alone(document, analysis)
        breaks = [gap.start() for gap in _PARAGRAPH_BREAK.finditer(text)]
        spelt_out = set()
        for mention in analysis.mentions:
            span, definition, meaning = mention.span, mention.definition, mention.meaning
            if meaning is None or left_alone.touch(span.start, span.end):
                continue
            if definition and definition.long.start <= span.start < definition.long.end:
                continue
            phrase = long_forms.of(mention, meaning)
            sense = (bisect_right(breaks, span.start), form_of(span.text), ENGLISH.long_key(phrase))
            if self.once_per_paragraph and sense in spelt_out:
                continue
            if span.start in defining or _stands_beside(text, span, phrase):
                spelt_out.add(sense)
            elif not _is_inside_a_name(text, span) and (placed := original.place(span)):
                spelt_out.add(sense)
                yield placed, phrase, meaning

    def _left_alone(self, document: Document, analysis: Analysis) -> Extents:
        extents = [(each.start, each.end) for each in document.blocks if each.kind == "glossary"]
        extents += [path.span() for path in _PATH.finditer(document.text)]
        if self.append:
            # A bracket inside a long form would part it from its own short form.
            extents += [(each.long.start, each.long.end) for each in analysis.definitions]
        return Extents(extents)


def _is_inside_a_name(text: str, span: Span) -> bool:
    """`Loc-RIB` and `Adj-RIB-In` are names of their own, as `anti-TNF` is not."""
    before = _NAME_BEFORE.search(text, max(0, span.start - _REACH), span.start)
    return bool(before or _NAME_AFTER.match(text, span.start))


def _stands_beside(text: str, span: Span, phrase: str) -> bool:
    """Say whether a bracket already joins the mention to its long form."""
    reach = len(phrase) + _REACH
    before = max(0, span.start - reach)
    if _BRACKET_BEFORE.search(text, max(0, span.start - 4), span.start) and ENGLISH.long_key(
        text[before : span.start]
    ).endswith(ENGLISH.long_key(phrase)):
        return True
    after = _BRACKET_AFTER.match(text, span.end, span.end + _REACH)
    return bool(
        after
        and ENGLISH.long_key(text[after.end() : span.end + reach]).startswith(
            ENGLISH.long_key(phrase)
        )
    )


def _appended(original: Original, span: Span, phrase: str, meaning: Meaning) -> Iterator[Change]:
    text, end = original.text, span.end
    phrase = _fitted(text, span, phrase)
    if possessive := _possessive(text, span):
        phrase += possessive[1] + ENGLISH.grammar.after_apostrophe(phrase)
        end = possessive.end()
    doubt = "?" if meaning.origin == "guess" else ""
    yield Change(end, end, f" ({original.escaped(phrase)}{doubt})", span.text, meaning)


def _replaced(original: Original, span: Span, phrase: str, meaning: Meaning) -> Iterator[Change]:
    text = original.text
    phrase = _fitted(text, span, phrase)
    if article := _article(text, span):
        needed = ENGLISH.grammar.article_for(phrase, article[1])
        if needed != article[1]:
            yield Change(*article.span(1), needed, span.text, meaning)
    elif ENGLISH.sentences.starts_at(text, span.start):
        phrase = capitalised(phrase)
    yield Change(span.start, span.end, original.escaped(phrase), span.text, meaning)
    possessive = _possessive(text, span)
    if possessive and possessive[2] != ENGLISH.grammar.after_apostrophe(phrase):
        yield Change(
            *possessive.span(2), ENGLISH.grammar.after_apostrophe(phrase), span.text, meaning
        )


def _fitted(text: str, span: Span, phrase: str) -> str:
    """Some authors define `dendritic cells (DC)`, and then write `a DC` or `DC-based`."""
    is_modifier = _article(text, span) or _COMPOUND.match(text, span.end)
    return (
        ENGLISH.grammar.as_modifier(phrase)
        if is_modifier and not span.text.endswith("s")
        else phrase
    )


def _article(text: str, span: Span) -> re.Match[str] | None:
    article = _ARTICLE.search(text, max(0, span.start - _REACH), span.start)
    if article is None or _PARAGRAPH_BREAK.search(article[0]):
        return None
    # The "A" of "group A" is a name.
    is_name = article[1] == "A" and not ENGLISH.sentences.starts_at(text, article.start())
    return None if is_name else article


def _possessive(text: str, span: Span) -> re.Match[str] | None:
    possessive = _POSSESSIVE.match(text, span.end)
    if possessive is None or possessive[2]:
        return possessive
    closes_quote = _OPENING_QUOTE.search(text, max(0, span.start - _REACH), span.start)
    return None if closes_quote else possessive
