"""The words that stand in for a mention: in its number, and with no short form left inside."""

from collections.abc import Mapping, Sequence

from acronymist._document import Document
from acronymist._results import Analysis, Definition, Meaning, Mention, Span
from acronymist.identify.mentions.known import Forms, Meanings, form_of
from acronymist.lang.catalogue import language_of
from acronymist.lang.language import ENGLISH, Language
from acronymist.tasks.expand.grammar import in_running_text, mid_sentence

SURE = 0.75
"""A definition that scores less is not trusted away from its own place."""

_CLEARLY_BETTER = 0.15
# Deeper nesting is not found in real texts, and could make a long form grow without bound.
_MAX_NESTING = 3


def dictionary_form(
    definition: Definition, text: str | Document, language: Language | None = None
) -> tuple[str, str]:
    """Return a definition's short and long form in the singular, as a list would have them.

    Given a document, the long form is as a sentence would have it.
    """
    written, form = " ".join(definition.short.text.split()), form_of(definition.short.text)
    language = language or language_of(text)
    phrase = (
        mid_sentence(definition, text, language)
        if isinstance(text, str)
        else in_running_text(definition, text, language)
    )
    in_singular = language.grammar.agreeing(phrase, written, form)
    # "GaAs" only looks plural, which its long form shows.
    keeps_its_s = in_singular == phrase and not form[1:].isupper()
    return written if keeps_its_s else form, in_singular


def _clearest(definitions: Sequence[Definition]) -> list[Definition]:
    """Return the sure definitions, but for those of a short form that has a clearly better one."""
    best: dict[str, float] = {}
    for each in definitions:
        form = form_of(each.short.text)
        best[form] = max(best.get(form, 0), each.score)
    return [
        each
        for each in definitions
        if each.score >= max(SURE, best[form_of(each.short.text)] - _CLEARLY_BETTER)
    ]


class LongForms:
    """The long forms of one text's mentions."""

    def __init__(
        self,
        document: Document,
        analysis: Analysis,
        glossary: Mapping[str, str],
        language: Language | None = None,
    ) -> None:
        self._document, self._language = document, language or language_of(document)
        self._listed_as = {form_of(short): short for short in glossary}
        listed = {form: glossary[short] for form, short in self._listed_as.items()}
        sure = _clearest(analysis.definitions)
        self._sure, self._meanings = set(sure), Meanings(sure, listed)
        self._forms = Forms([*self._meanings.definitions, *listed])
        self._known: dict[tuple[str, Definition | None, Meaning], str] = {}

    def trusted(self, mention: Mention) -> Mention:
        """Return a mention with a definition that is sure, or none, in place of a doubtful one."""
        own, meaning = mention.definition, mention.meaning
        if own and meaning and meaning.origin == "document" and own not in self._sure:
            return self._meanings.mention(mention.span, form_of(own.short.text))
        return mention

    def of(self, mention: Mention, meaning: Meaning) -> str:
        """Return a mention's long form as it reads in the middle of a sentence."""
        key = (mention.span.text, mention.definition, meaning)
        if key not in self._known:
            self._known[key] = self._resolved(mention, meaning, ())
        return self._known[key]

    def _resolved(self, mention: Mention, meaning: Meaning, around: tuple[str, ...]) -> str:
        written = mention.span.text
        form = form_of(written)
        phrase, defined_as = meaning.long_form, self._listed_as.get(form, form)
        place = mention.span.start
        if mention.definition and meaning.origin == "document":
            phrase = in_running_text(mention.definition, self._document, self._language)
            defined_as, place = mention.definition.short.text, mention.definition.long.start
        if self._language is not ENGLISH:
            return phrase
        if len(around) < _MAX_NESTING:
            phrase = self._without_short_forms(phrase, place, (*around, form))
        return ENGLISH.grammar.agreeing(phrase, defined_as, written)

    def _without_short_forms(self, phrase: str, place: int, around: tuple[str, ...]) -> str:
        """Spell out `MRI` in `functional MRI`, in the sense that it has at `place`."""
        pieces: list[str] = []
        done = 0
        for start, end, form in self._forms.occurrences(phrase):
            inner = self._meanings.mention(Span(phrase[start:end], place, place), form)
            # A letter, as in "vitamin D", or a bracket, as in "virus (HIV) test", is no use of it.
            is_use = len(form) > 1 and not phrase.endswith("(", 0, start)
            if inner.meaning and is_use and form not in around and start >= done:
                pieces += phrase[done:start], self._resolved(inner, inner.meaning, around)
                done = end
        return "".join([*pieces, phrase[done:]])
