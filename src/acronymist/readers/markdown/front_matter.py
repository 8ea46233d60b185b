"""The YAML, TOML or JSON at the top of a page: its title, its abstract and its acronyms."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from acronymist._document import BlockKind
from acronymist._source_map import SourceRange, SourceText
from acronymist.errors import ReadError
from acronymist.readers.markdown.inlines import Inlines
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.markdown.project import share_acronyms
from acronymist.readers.yaml_files import Data, Scalar, acronyms_in, lookup, parse_yaml

_FENCED = re.compile(
    r"""\s*(?P<fence>---|\+\+\+)[ \t]*\n(?=\s*["']?[\w.$-]+["']?\ *[:=]|\#|\[[\w.]+\]\n)
    (?P<matter>.*?\n)(?:(?P=fence)|\.\.\.)[ \t]*$""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_JSON_START = re.compile(r'\{\s*"')
_TITLE_LINE = re.compile(r"""^title *[:=] *["']?(\w[^\n]*?)["']?$""", re.MULTILINE)
_PRINTED: dict[str, tuple[BlockKind, int]] = {
    "title": ("heading", 1),
    "subtitle": ("heading", 2),
    "abstract": ("abstract", 0),
}


def front_matter(file: SourceText) -> tuple[Data, int]:
    """Return the front matter's data, and the offset at which the Markdown starts."""
    if _JSON_START.match(file.text):
        try:
            values, end = json.JSONDecoder().raw_decode(file.text)
        except ValueError:
            return None, 0
        return _located(values, file.at(0, end)), end
    fenced = _FENCED.match(file.text)
    if fenced is None:
        return None, 0
    matter = file.at(*fenced.span("matter"))
    try:
        if fenced["fence"] == "+++":
            return _located(tomllib.loads(matter.text), matter), fenced.end()
        data = parse_yaml(matter)
    except (ReadError, tomllib.TOMLDecodeError):
        return _salvaged(matter), fenced.end()
    # Otherwise it was text between two rules.
    is_settings = isinstance(data, dict) or (data is None and "\n\n" not in matter.text)
    return (data, fenced.end()) if is_settings else (None, 0)


def _located(values: dict[str, Any], matter: SourceRange) -> Data:
    """Find the printed values, for which the parsers of JSON and TOML give no place."""
    found: dict[str, Data] = {}
    for key in _PRINTED:
        if isinstance(value := values.get(key), str):
            named = re.search(rf"""\b{key}["']?\s*[:=]\s*["']*\n?""", matter.text)
            start = matter.start + (named.end() if named else 0)
            found[key] = _scalar(
                value, matter.source.at(start, min(start + len(value), matter.end))
            )
    return found


def _salvaged(matter: SourceRange) -> Data:
    """Site generators forgive much, such as a colon in a title that has no quotes."""
    found: dict[str, Data] = {}
    if title := _TITLE_LINE.search(matter.text):
        place = matter.source.at(matter.start + title.start(1), matter.start + title.end(1))
        found["title"] = _scalar(title[1], place)
    if re.search(r"^(?:abstract|abbreviations|acronyms)\b", matter.text, re.MULTILINE):
        found[_LOST] = _scalar("", matter)
    return found


_LOST = "\0lost"


def _scalar(text: str, place: SourceRange) -> Scalar:
    scalar = Scalar(text)
    scalar.place = place
    return scalar


def write_front_matter(data: Data, page: Page, inlines: Inlines) -> None:
    """Write what readers see of the front matter, and declare its acronyms."""
    prose = page.prose
    if isinstance(lost := lookup(data, _LOST), Scalar):
        prose.unread("front matter", "the front matter is left out: it is not valid", lost.place)
    share_acronyms(data, Path(page.source.name).parent, page.project, prose, page.includes)
    for short, long, _ in acronyms_in(data):
        prose.declare(str(short), str(long), short.place, long.place)
    for key, (kind, level) in _PRINTED.items():
        if isinstance(value := lookup(data, key), Scalar):
            prose.begin(kind, level)
            write_scalar(value, page, inlines)


def write_scalar(value: Scalar, page: Page, inlines: Inlines) -> None:
    """Write a value as Markdown, which can be edited only if it is written without escapes."""
    if value.split() == value.place.text.split():
        inlines.write(Lines.of(value.place))
    else:
        page.prose.add(str(value), value.place)
