"""Spelling out a text's short forms, so that any piece of it can be read alone."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from acronymist._document import Document, as_document, markup_of
from acronymist._results import Analysis, Meaning, Mention, Span
from acronymist.errors import InputError
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder, chosen_language
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.inventory import Inventory
from acronymist.lang.catalogue import in_language, language_of_passage
from acronymist.lang.language import ENGLISH, Language
from acronymist.readers.detection import FORMAT_OF_SUFFIX
from acronymist.readers.read import read
from acronymist.tasks.analysing import explained
from acronymist.tasks.editing.edits import Change, Expansion, apply
from acronymist.tasks.editing.escaping import ESCAPES
from acronymist.tasks.editing.fixes import SourceEdit
from acronymist.tasks.editing.guards import closed_extents, is_inside_a_name, is_talked_about
from acronymist.tasks.editing.labels import is_in_a_label
from acronymist.tasks.editing.placing import Rewrite, all_placed
from acronymist.tasks.editing.uninflected import appended, can_stand_for
from acronymist.tasks.editing.wording import PARAGRAPH_BREAK, appending_words, replacing_words
from acronymist.tasks.editing.written import WrittenText
from acronymist.tasks.expand.long_forms import LongForms
from acronymist.text.extents import Extents

_REACH = 60
_BRACKET_BEFORE = re.compile(r"[(\[（]\W{0,3}\Z")
_BRACKET_AFTER = re.compile(r"(?:['’]s?)?\s*[(\[（]")


def expand(
    text: str | Document,
    *,
    append: bool = False,
    once_per_paragraph: bool = False,
    guess: bool = False,
    finder: Finder | None = None,
    inventory: Inventory | None = None,
    analysis: Analysis | None = None,
    markup: str | None = None,
    language: str | None = None,
) -> Expansion:
    """Replace each short form with its long form. Definitions, code and links stay as they are.

    Args:
        text: The text, or a document whose text is expanded.
        append: Keep the short form, and put the long form after it in brackets.
        once_per_paragraph: Spell out only the first mention of a sense in each paragraph.
        guess: Also append the inventory's guess, with a question mark, to undefined short forms.
        finder: Use this finder, and so its glossary, in place of the default.
        inventory: Your own senses. A short form that has just one there is spelt out by it.
            Guesses come from it first, and then from the one in the package.
        analysis: The text's analysis, if you have it already.
        markup: What the string is written in, so that only its prose is edited: "markdown",
            "latex", "rst", "asciidoc", "html", "notebook" or "text".
        language: The text's language, as a code such as "de"; else declared or detected. Outside
            English, a long form that would need inflecting is appended.
    """
    finder = finder or default_finder()
    expander = Expander(finder, append, once_per_paragraph, inventory, guess)
    if markup is None:
        document = in_language(as_document(text), language)
        return expander.expand(document, analysis or finder.find(document))
    if not isinstance(text, str) or analysis:
        raise InputError("markup= goes with a string, and with no analysis")
    document = in_language(read_as(markup, text), language)
    return expander.expand_source(document, finder.find(document), WrittenText(text), document.id)


def read_as(markup: str, text: str) -> Document:
    """Read a string as a file in a markup that can be edited."""
    if markup not in ESCAPES:
        raise InputError(f'the markup "{markup}" cannot be edited; try {", ".join(ESCAPES)}')
    suffix = next(suffix for suffix, form in FORMAT_OF_SUFFIX.items() if form == markup)
    # A stray surrogate becomes one other character, so that every offset holds.
    data = text.encode(errors="replace")
    document = next(read(data, name=f"text{suffix}", encoding="utf-8"), None)
    return document or as_document("")


class Spelling(NamedTuple):
    """What spells out one mention: as `rewrites` of the prose, and as `edits` of its source."""

    short: str
    meaning: Meaning
    rewrites: list[Rewrite]
    edits: list[SourceEdit]


@dataclass(frozen=True, slots=True)
class Expander:
    """The choices of `expand`."""

    finder: Finder
    append: bool
    once_per_paragraph: bool
    inventory: Inventory | None
    guess: bool = False

    def expand(self, document: Document, analysis: Analysis) -> Expansion:
        """Return a document's prose, expanded."""
        changes = (
            Change(start, end, text, each.short, each.meaning)
            for each in self.spellings(document, analysis)
            for start, end, text, _ in each.rewrites
        )
        return apply(document.text, changes)

    def expand_source(
        self, document: Document, analysis: Analysis, written: WrittenText, path: str
    ) -> Expansion:
        """Return the text of one of the files that a document was read from, expanded."""
        changes: list[Change] = []
        for short, meaning, rewrites, edits in self.spellings(document, analysis, path.__eq__):
            found = list(filter(None, map(written.rewrite, edits)))
            if len(found) < len(edits):
                continue
            for wanted, (start, end, text, _) in zip(rewrites, found, strict=True):
                kept = written.text[start:end] if wanted.start == wanted.end else ""
                kept = kept if text.startswith(kept) else ""
                changes.append(Change(start + len(kept), end, text[len(kept) :], short, meaning))
        return apply(written.text, sorted(changes, key=lambda change: change.start))

    def spellings(
        self, document: Document, analysis: Analysis, may_edit: Callable[[str], bool] | None = None
    ) -> Iterator[Spelling]:
        """Yield the mentions to spell out; with `may_edit`, those that can be in these files."""
        document, text = in_language(document, chosen_language(self.finder)), document.text
        analysis = explained(document, analysis, self.inventory, guess=self.guess)
        long_forms_in = cache(partial(LongForms, document, analysis, self.finder.glossary))
        defining = {definition.short.start for definition in analysis.definitions}
        closed, left_alone = (
            closed_extents(document),
            self._left_alone(document, analysis, may_edit),
        )
        breaks = [0, *(gap.start() for gap in PARAGRAPH_BREAK.finditer(text)), len(text)]
        language_in = cache(lambda at: language_of_passage(document, breaks[at - 1], breaks[at]))
        spelt_out = set()
        for found in analysis.mentions:
            if not text.startswith(found.span.text, found.span.start):
                raise InputError("the analysis is of another text")
            paragraph = bisect_right(breaks, found.span.start)
            language = language_in(paragraph)
            long_forms = long_forms_in(language)
            mention, own = long_forms.trusted(found), found.definition
            span, meaning = mention.span, mention.meaning
            if meaning is None or (own and own.long.start <= span.start < own.long.end):
                continue
            if closed.touch(span.start, span.end) or left_alone.touch(span.start, span.end):
                continue
            phrase = long_forms.of(mention, meaning)
            sense = (paragraph, form_of(span.text), language.long_key(phrase))
            if self.once_per_paragraph and sense in spelt_out:
                continue
            if span.start in defining or _stands_beside(text, span, phrase, language):
                spelt_out.add(sense)
            elif spelling := self._spelling(document, mention, phrase, meaning, language, may_edit):
                spelt_out.add(sense)
                yield spelling

    def _spelling(
        self,
        document: Document,
        mention: Mention,
        phrase: str,
        meaning: Meaning,
        language: Language,
        may_edit: Callable[[str], bool] | None,
    ) -> Spelling | None:
        text, span = document.text, mention.span
        if is_inside_a_name(text, span) or is_talked_about(text, span, language):
            return None
        # One letter is too many other things, and a stray quote shows a misread long form.
        if len(form_of(span.text)) == 1 or phrase.count('"') % 2:
            return None
        rewrites = self._rewrites(text, mention, phrase, meaning.origin == "guess", language)
        if not rewrites or is_in_a_label(document, span, language):
            return None
        if may_edit is None:
            return Spelling(span.text, meaning, rewrites, [])
        edits = all_placed(document, rewrites)
        is_possible = edits and all(may_edit(each.location.path) for each in edits)
        return Spelling(span.text, meaning, rewrites, edits) if is_possible else None

    def _rewrites(
        self, text: str, mention: Mention, phrase: str, is_guess: bool, language: Language
    ) -> list[Rewrite]:
        # A guess may be wrong, so it never takes the place of what the author wrote.
        span, keeps, doubt = mention.span, self.append or is_guess, "?" * is_guess
        if language is ENGLISH:
            if keeps:
                return list(appending_words(text, span, phrase, doubt))
            return list(replacing_words(text, span, phrase))
        # The words before the bracket are most likely its translation.
        if text[span.start - 1 : span.start] + text[span.end : span.end + 1] in ("()", "（）"):
            return []
        defined = mention.definition
        defined = defined if defined and defined.long_form == phrase else None
        if keeps or not can_stand_for(text, span, defined, language):
            return appended(text, span, phrase + doubt, language)
        return [Rewrite(span.start, span.end, phrase)]

    def _left_alone(self, document: Document, analysis: Analysis, in_source: object) -> Extents:
        markup = markup_of(document)
        # Other pages link to a heading by its words.
        kinds = ("glossary", "heading") if in_source and markup.format != "text" else ("glossary",)
        extents = [(each.start, each.end) for each in document.blocks if each.kind in kinds]
        if in_source:
            extents += [(each.start, each.end) for each in markup.marked_mentions]
        if self.append:
            # A bracket inside a long form would part it from its own short form.
            extents += [(each.long.start, each.long.end) for each in analysis.definitions]
        return Extents(extents)


def _stands_beside(text: str, span: Span, phrase: str, language: Language) -> bool:
    """Say whether a bracket already joins the mention to its long form."""
    reach = len(phrase) + _REACH
    before = max(0, span.start - reach)
    if _BRACKET_BEFORE.search(text, max(0, span.start - 4), span.start) and language.long_key(
        text[before : span.start]
    ).endswith(language.long_key(phrase)):
        return True
    after = _BRACKET_AFTER.match(text, span.end, span.end + _REACH)
    return bool(
        after
        and language.long_key(text[after.end() : span.end + reach]).startswith(
            language.long_key(phrase)
        )
    )
