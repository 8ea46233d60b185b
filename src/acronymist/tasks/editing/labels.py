"""The labels of a user interface, which manuals set in bold and readers look for as they stand."""

import re
from functools import cache

from acronymist._document import Document, markup_of
from acronymist._results import Span
from acronymist.lang.language import Language
from acronymist.lang.phrases import any_of

_MARKDOWN = r"\*\*(?=\S)(.+?)(?<=\S)\*\*|(?<!\w)__(?=\S)(.+?)(?<=\S)__"
_HTML = r"<(?:b|strong)(?:\s[^<>]*)?>(.+?)</(?:b|strong)>"
_BOLD = {
    "asciidoc": r"\*\*(.+?)\*\*|(?<![\w*])\*(?=\S)(.+?)(?<=\S)\*(?!\w)",
    "latex": r"\\textbf\{([^{}]+)\}|\{\\bf(?:series)?\s([^{}]+)\}",
    "html": _HTML,
}
_STEP = r"\s*(?:-?>|→|&gt;|»)\s*"
_MOST_WORDS = 8
_REACH = 100
# Marks pair up from the start of their paragraph, which is looked for this far back.
_LONGEST_PARAGRAPH = 1_000


def is_in_a_label(document: Document, span: Span, language: Language) -> bool:
    """Say whether a span is in `**Create VM**`, or in `click **VM**`, but not in `the **VM**`."""
    markup = markup_of(document)
    if markup.format == "text":
        source, at = document.text, span.start
    elif place := markup.source_map.editable(span.start, span.end):
        source, at = place.source.text, place.start
    else:
        return False
    start = max(0, at - _LONGEST_PARAGRAPH)
    start = max(start, source.rfind("\n\n", start, at))
    runs = _bold(markup.format).finditer(source, start, at + _REACH)
    bold = next((each for each in runs if each.start() < at < each.end()), None)
    if bold is None:
        return False
    words = bold[bold.lastindex or 0].split()
    before, after = _cues(language)
    if before.search(source, max(start, bold.start() - _REACH), bold.start()):
        return True
    is_sentence = len(words) > _MOST_WORDS or (bold[0].rstrip("*_}").endswith(".") and words[2:])
    is_titled = len(words) > 1 and not words[0][0].islower()
    return not is_sentence and bool(is_titled or after.match(source, bold.end()))


@cache
def _bold(form: str) -> re.Pattern[str]:
    return re.compile(_BOLD.get(form, f"{_MARKDOWN}|{_HTML}"), re.DOTALL)


@cache
def _cues(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = language.editing
    edge = r"\b" * language.writing.has_spaces
    return (
        re.compile(rf"(?:{edge}{any_of(words.before_labels)}\s*|[*_>}}]{_STEP})\Z", re.IGNORECASE),
        re.compile(rf"\s*{any_of(words.after_labels)}{edge}|{_STEP}[*_<\\]", re.IGNORECASE),
    )
