"""The YAML, TOML or JSON at the top of a page: its title, its abstract and its acronyms."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from acronymist._document import BlockKind
from acronymist._source_map import SourceRange, SourceText
from acronymist.errors import ReadError
from acronymist.readers.markdown.inlines import Inlines
from acronymist.readers.markdown.lines import Lines
from acronymist.readers.markdown.page import Page
from acronymist.readers.markdown.project import share_acronyms
from acronymist.readers.yaml_files import (
    Data,
    Scalar,
    acronyms_in,
    lookup,
    parse_yaml,
    printed,
    text_at,
)

_FENCED = re.compile(
    r"""\s*(?P<fence>---|\+\+\+)[ \t]*\n(?=\s*["']?[\w.$-]+["']?\ *[:=]|\#|\[[\w.]+\]\n)
    (?P<matter>.*?\n)(?:(?P=fence)|\.\.\.)[ \t]*$""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_JSON_START = re.compile(r'\{\s*"')
_TITLE_LINE = re.compile(r"""^title *[:=] *["']?(\w[^\n]*?)["']?$""", re.MULTILINE)
_KEY_FIRST = re.compile(r"(?:#.*\n)*\s*\S+ *[:=]")
_MORE_THAN_A_TITLE = re.compile(r"^(?:subtitle|abstract|abbreviations|acronyms)\b", re.MULTILINE)
_COMMENT = re.compile(r"(?<!\S)#.*")
_PRINTED: dict[str, tuple[BlockKind, int]] = {
    "title": ("heading", 1),
    "subtitle": ("heading", 2),
    "abstract": ("abstract", 0),
}


class FrontMatter(NamedTuple):
    """The `data` that is `written` at the top of a text. The Markdown starts at `end`."""

    written: SourceRange
    end: int = 0
    data: Data = None
    is_valid: bool = True


def front_matter(file: SourceText) -> FrontMatter:
    """Return a text's front matter, which may be empty."""
    if _JSON_START.match(file.text):
        with suppress(ValueError):
            values, end = json.JSONDecoder().raw_decode(file.text)
            return FrontMatter(file.at(0, end), end, _located(values, file.at(0, end)))
    if fenced := _FENCED.match(file.text):
        written, end = file.at(*fenced.span("matter")), fenced.end()
        try:
            is_toml = fenced["fence"] == "+++"
            data = (
                _located(tomllib.loads(written.text), written) if is_toml else parse_yaml(written)
            )
        except (ReadError, tomllib.TOMLDecodeError):
            if _KEY_FIRST.match(written.text):
                return FrontMatter(written, end, _salvaged(written), is_valid=False)
        else:
            if isinstance(data, dict) or (data is None and "\n\n" not in written.text):
                return FrontMatter(written, end, data)
    # What lies between two rules and is no settings is text.
    return FrontMatter(file.at(0))


def _located(values: dict[str, Any], matter: SourceRange) -> Data:
    """Find the values that are used, for which the parsers of JSON and TOML give no place."""
    found: dict[str, Data] = {}
    for key in (*_PRINTED, "lang"):
        if isinstance(value := values.get(key), str):
            named = re.search(rf"""\b{key}["']?\s*[:=]\s*["']*\n?""", matter.text)
            start = matter.start + (named.end() if named else 0)
            place = matter.source.at(start, min(start + len(value), matter.end))
            found[key] = Scalar.at(place, value)
    return found


def _salvaged(matter: SourceRange) -> Data:
    """Site generators forgive much, such as a colon in a title that has no quotes."""
    title = _TITLE_LINE.search(matter.text)
    if title is None:
        return None
    place = matter.source.at(matter.start + title.start(1), matter.start + title.end(1))
    return {"title": Scalar.at(place, title[1])}


def write_front_matter(matter: FrontMatter, page: Page, inlines: Inlines) -> None:
    """Write what readers see of the front matter, and declare its acronyms."""
    prose, (written, _, data, is_valid) = page.prose, matter
    if not is_valid and _MORE_THAN_A_TITLE.search(written.text):
        prose.unread("front matter", "the front matter is left out: it is not valid", written)
    prose.language = prose.language or text_at(data, "lang")
    for comment in _COMMENT.finditer(written.text):
        prose.comment(comment[0], written.source.at(written.start + comment.start()))
    share_acronyms(data, Path(page.source.name), page.project, page.includes)
    for short, long, _ in acronyms_in(data):
        prose.declare(str(short), str(long), short.place, long.place)
    for key, (kind, level) in _PRINTED.items():
        if isinstance(value := lookup(data, key), Scalar):
            prose.begin(kind, level)
            _write_scalar(value, page, inlines)


def _write_scalar(value: Scalar, page: Page, inlines: Inlines) -> None:
    """Write a value as Markdown, unless it has escapes of its own."""
    if value.split() == value.place.text.split():
        # Only in a block of YAML do quotes and colons mean nothing.
        is_block = value.place.text.endswith("\n")
        inlines.write(Lines.of(value.place, is_fixed=not is_block))
    else:
        page.prose.add(str(printed(value)), value.place)
