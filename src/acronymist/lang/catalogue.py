"""The languages that have a folder, the neutral one for all others, and which a document is in."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import cache, reduce
from pathlib import Path
from typing import Any

from acronymist._document import Document, make_document, markup_of
from acronymist.errors import InputError
from acronymist.lang.detection import detect, is_plainly_english
from acronymist.lang.language import ENGLISH, Headings, Language

_FOLDERS = Path(__file__).parent
_UNDETERMINED = "und"
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8})*", re.IGNORECASE | re.ASCII)
# Libraries and journals use ISO 639-2, which has two codes for some languages.
_TWO_LETTER_CODES = {
    **{"dan": "da", "deu": "de", "ger": "de", "eng": "en", "spa": "es", "fra": "fr", "fre": "fr"},
    **{"ita": "it", "jpn": "ja", "kor": "ko", "nld": "nl", "dut": "nl", "por": "pt", "rus": "ru"},
    **{"zho": "zh", "chi": "zh"},
}

# Technical writing in any language has English passages, headings and keywords. Their grammar and
# their function words are never borrowed: "an" is an article here and a preposition there.
_BORROWED = {
    "cues": "",
    "headings": "",
    "passages": "",
    "editing": "before_mentioned after_mentioned before_labels after_labels",
    "neighbours": "before_names after_names about_genes people other_names glosses",
    "vocabulary": """abbreviated_words name_suffixes shouted_keywords pointers labels signs
        stand_ins""",
}


@cache
def codes() -> tuple[str, ...]:
    """Return the codes of the languages that have a folder."""
    return tuple(sorted({file.parent.name for file in _FOLDERS.glob("*/*.toml")}))


def language_named(code: str) -> Language:
    """Return the language of a tag such as "de" or "pt-BR"; if it has no folder, the neutral one.

    Raises:
        InputError: It is no language tag.
    """
    tag = _TAG.fullmatch(code)
    if code and tag is None:
        raise InputError(
            f"{code!r} is no language code; give one of {', '.join(codes())}, "
            "or the ISO 639 code of another language"
        )
    own = tag[1].lower() if tag else ""
    own = _TWO_LETTER_CODES.get(own, own)
    return _loaded(own if own in codes() else "")


def language_of(text: str | Document, chosen: str | None = None) -> Language:
    """Return the language that was chosen, else the one the markup declares, else the text's."""
    if chosen is not None:
        return language_named(chosen)
    if not isinstance(text, str):
        if (declared := markup_of(text).language) and _TAG.fullmatch(declared):
            return language_named(declared)
        text = text.text
    return ENGLISH if is_plainly_english(text) else language_named(detect(text, codes()))


def main_language(documents: Iterable[Document]) -> Language:
    """Return the language of most of the text."""
    sizes: Counter[Language] = Counter()
    for document in documents:
        sizes[language_of(document)] += len(document.text)
    return max(sizes, key=sizes.__getitem__, default=ENGLISH)


def language_of_passage(document: Document, start: int, end: int) -> Language:
    """Like `language_of`, but where it was detected, English and another language may mix."""
    language, passage = language_of(document), document.text[start:end]
    if markup_of(document).language:
        return language
    if language is ENGLISH:
        return language_of(passage)
    # A short text passes for English unless it shows otherwise, so here English must show itself.
    only_english = ENGLISH.vocabulary.function_words - language.small_words
    is_english = passage.isascii() and len(only_english.intersection(passage.lower().split())) > 1
    return ENGLISH if is_english and language_of(passage) is ENGLISH else language


def in_language(document: Document, chosen: str | None) -> Document:
    """Return the document as if its markup declared the language, if one was chosen."""
    if chosen is None:
        return document
    markup = replace(markup_of(document), language=language_named(chosen).code or _UNDETERMINED)
    return make_document(document.id, document.text, document.blocks, markup)


@cache
def every_heading() -> Headings:
    """Return the headings of all languages, since a file is read before its language is known."""
    others = (Language.load(_FOLDERS / code, "headings") for code in codes() if code != "en")
    return reduce(_with, (each.headings for each in others), ENGLISH.headings)


@cache
def _loaded(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    own = Language.load(_FOLDERS / code) if code else Language()
    parts: dict[str, Any] = {
        part: _with(getattr(own, part), getattr(ENGLISH, part), *names.split())
        for part, names in _BORROWED.items()
    }
    return replace(own, **parts)


def _with(own: Any, other: Any, *names: str) -> Any:
    """Add another language's words to the fields that are named, or to all."""
    names = names or tuple(each.name for each in fields(own))
    return replace(own, **{at: _joined(getattr(own, at), getattr(other, at)) for at in names})


def _joined(one: Any, other: Any) -> Any:
    if isinstance(one, Mapping):
        both = {key: _joined(one[key], other[key]) for key in one.keys() & other.keys()}
        return {**one, **other, **both}
    if isinstance(one, str):
        return f"{one} {other}"
    return one | other if isinstance(one, frozenset) else (*one, *other)
