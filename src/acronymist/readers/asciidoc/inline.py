"""Inline markup: formatting, passthroughs, cross-references and macros."""

import re
from functools import cached_property
from html import unescape

from acronymist._source_map import SourceRange
from acronymist.readers.asciidoc.attributes import CHARACTERS, attribute_list
from acronymist.readers.building.inline_text import Closers, InlineText
from acronymist.readers.building.layout import DEEPEST
from acronymist.readers.building.maths import write_maths
from acronymist.readers.building.prose import SPACE, Prose
from acronymist.readers.building.raised import drops_mark

_MACROS = """anchor|asciimath|bibitem|btn|cite(?:np)?|icon|image|indexterm2?|kbd|latexmath|link
    |mailto|menu|pass|stem|xref"""
_START = re.compile(
    rf"""(?=[\\\[{{&`(+$*_\#<"'^~]|\ \+|[a-z2]{{3,11}}+:)(?:  # for speed
    \\(?P<escaped>[*_`\#+^~{{|\]\['&]|"(?=`)|<<|\((?=[(CRT])|(?=https?:|(?:{_MACROS}|footnote):))
    | (?:(?P<macro>footnote(?:ref)?|{_MACROS}):(?P<target>[^\s\[:][^\s\[]{{0,1000}}+|:?)
        | (?P<spaced>image|menu):[^\s\[:][^\n\[]{{0,200}}+)\[
    | (?P<address>\b(?:https?|ftp|irc|file)://[^\s\[\]<>]*+)(?P<titled>\[)?
    | \[\[\[?[\w:][\w:.-]*+(?:,[^\]\n]{{0,200}})?\]\]\]?
    | (?P<reference>\{{(?:(?:counter2?|set):[^{{}}\n]{{1,100}}|\w[\w-]*+)\}})
    | (?P<entity>&\#?\w{{2,32}};)
    | (?P<sign>(?<=\w)`' | \((?:C|R|TM)\))
    | (?P<misnested>(?P<outer>\*\*|__)`[^`*\n]{{1,200}}(?P=outer)`)
    | (?P<line_break>\ \+$)
    | (?P<role>\[[^\[\]\n]{{1,100}}\])??(?P<mark>
        \+\+\+ | \+\+ | \$\$ | \*\* | __ | `` | \#\# | << | \(\(\(?
        | (?<![\w;:}}])(?:["']`|[*_`\#+])(?=\S) | [\^~](?=\S)
    ))""",
    re.VERBOSE | re.MULTILINE,
)
_ENDS = {
    mark: re.compile(end)
    for mark, end in {
        **{mark: re.escape(mark) for mark in ("+++", "++", "$$", "**", "__", "``", "##")},
        **{mark: rf"(?<=[^\s{mark}])[{mark}](?:(?![\w{mark}])|(?=footnote:))" for mark in "*_`#+"},
        **{mark: rf"{re.escape(mark)}|(?P<failed>\s)" for mark in "^~"},
        '"`': r'(?<=\S)`"(?!\w)',
        "'`": r"(?<=\S)`'(?!\w)",
        "<<": ">>",
        "((": r"\)\)(?!\))",
        "(((": r"\)\)\)",
    }.items()
}
_QUOTES = {'"`': "“”", "'`": "‘’"}
_SIGNS = {"`'": "’", "(C)": "©", "(R)": "®", "(TM)": "™"}
_BRACKET = re.compile(r"\\.|[\[\]]")
_TAG = re.compile(r"<[^<>]*>")
_PLAIN_WORDS = re.compile(r"[\w\s.,;:'’()*-]*")


class _Scan(Closers):
    """An inline text that is being read."""

    @cached_property
    def brackets(self) -> dict[int, int]:
        """Where each square bracket is closed."""
        pairs, opened = {}, []
        for bracket in _BRACKET.finditer(self._text):
            if bracket[0] == "[":
                opened.append(bracket.start())
            elif bracket[0] == "]" and opened:
                pairs[opened.pop()] = bracket.start()
        return pairs

    def end_of(self, start: re.Match[str]) -> tuple[int, int] | None:
        """Return the range of what closes some markup; None if it is no markup after all."""
        if start["mark"]:
            end = self.after(_ENDS[start["mark"]], start.end() + 1)
            return end.span() if end and not end.lastgroup else None
        if start["macro"] or start["spaced"] or start["titled"]:
            closing = self.brackets.get(start.end() - 1)
            return None if closing is None else (closing, closing + 1)
        return None if start["address"] else (start.end(), start.end())


class Inline:
    """Writes the prose of inline texts whose attributes have been put in.

    `citations` are the ids of the bibliography's entries.
    """

    def __init__(self, prose: Prose, citations: set[str]) -> None:
        self._citations = citations
        self._prose = prose
        self._depth = 0

    def write(self, content: InlineText) -> None:
        """Add an inline text to the current block."""
        if self._depth > DEEPEST:
            self._prose.unread("text", "the markup is nested too deeply", content.at())
            return
        self._depth += 1
        scan, done, at = _Scan(content.text), 0, 0
        while start := _START.search(content.text, at):
            at = start.end()
            if end := scan.end_of(start):
                inner, place = content.cut(at, end[0]), content.at(start.start(), end[1])
                before = content.text[done : start.start()]
                if self._is_note(start, inner) and not content.text[end[1] : end[1] + 1].isalnum():
                    before = before.rstrip()
                content.write(self._prose, done, done + len(before))
                if start["mark"] == "^":
                    if not drops_mark(self._prose, inner.text, content.text, end[1]):
                        self.write(inner)
                elif start["mark"]:
                    self._enclosed(start["mark"], inner, place)
                elif end[1] > at:
                    name = start["macro"] or start["spaced"] or "link"
                    self._macro(name, start["target"] or "", inner, place)
                else:
                    self._single(content, start)
                done = at = end[1]
        content.write(self._prose, done)
        self._depth -= 1

    def _is_note(self, start: re.Match[str], inner: InlineText) -> bool:
        """Say whether markup is a footnote or a citation, which leaves no text where it stands."""
        is_citation = start["mark"] == "<<" and inner.text in self._citations
        return is_citation or (start["macro"] or "").startswith(("footnote", "cite"))

    def _single(self, content: InlineText, found: re.Match[str]) -> None:
        prose, (start, end) = self._prose, found.span()
        if found["escaped"] or found["sign"]:
            content.spell(prose, found["escaped"] or _SIGNS[found[0]], start, end)
        elif found["misnested"]:
            prose.omit(content.at(start, end))
        elif found["entity"]:
            content.spell(prose, unescape(found[0]).strip("\u00ad\u200b\u2060"), start, end)
        elif found["reference"] and found[0][1:-1] in CHARACTERS:
            prose.add(CHARACTERS[found[0][1:-1]], content.at(start, end))
        elif found["reference"] and not found[0].startswith(("{set:", "{counter2:")):
            prose.omit(content.at(start, end))

    def _enclosed(self, mark: str, inner: InlineText, place: SourceRange) -> None:
        if mark in ("`", "``"):
            self._prose.omit(place)
        elif mark in ("+", "++", "+++", "$$"):
            self._passed(inner, place, is_html=mark == "+++")
        elif mark == "<<":
            target, comma, _ = inner.text.partition(",")
            self._link(target, inner.cut(len(target + comma)), place)
        elif mark in _QUOTES:
            self._prose.add(_QUOTES[mark][0], place._replace(end=place.start))
            self.write(inner)
            self._prose.add(_QUOTES[mark][1], place._replace(start=place.end))
        elif mark != "(((":
            self.write(inner)

    def _macro(self, name: str, target: str, inner: InlineText, place: SourceRange) -> None:
        prose = self._prose
        if name in ("link", "mailto", "xref"):
            self._link(target if name == "xref" else "", _link_text(inner), place)
        elif name.startswith("footnote"):
            skipped = len(inner.text.partition(",")[0]) + 1 if name == "footnoteref" else 0
            with prose.aside("footnote"):
                self.write(inner.cut(min(skipped, len(inner.text))))
        elif name.startswith("cite"):
            prose.note("cited")
        elif name == "pass":
            self._passed(inner, place, is_html=True)
        elif name == "indexterm2":
            self.write(inner)
        elif name == "btn":
            with prose.within("literal"):
                inner.write(prose)
        elif name in ("stem", "latexmath", "asciimath"):
            write_maths(prose, inner.text, place)
        elif name not in ("anchor", "icon", "image", "indexterm"):
            prose.omit(place)

    def _link(self, target: str, text: InlineText, place: SourceRange) -> None:
        target = target.strip().rpartition("#")[2]
        is_citation = target in self._citations
        if text.text.strip():
            with self._prose.within("link"):
                self.write(text.cut(len(text.text) - len(text.text.lstrip())))
        elif not is_citation:
            with self._prose.within("link"):
                self._prose.omit(place)
        if is_citation:
            self._prose.note("cited")

    def _passed(self, inner: InlineText, place: SourceRange, *, is_html: bool) -> None:
        """Write what is passed through as it is: words and signs stay, but code does not."""
        text = _TAG.sub("", inner.text) if is_html else inner.text
        if len(text) > 2 and not _PLAIN_WORDS.fullmatch(text):
            self._prose.omit(place)
            return
        done = 0
        with self._prose.within("literal"):
            for tag in _TAG.finditer(inner.text if is_html else ""):
                inner.write(self._prose, done, tag.start())
                done = tag.end()
                if tag[0].startswith("<br"):
                    self._prose.gap(SPACE)
            inner.write(self._prose, done)


def _link_text(inner: InlineText) -> InlineText:
    """Return a link's text without its attributes, or the caret that asks for a new window."""
    if re.search(r"(?:^|,)\s*+[\w-]++=", inner.text) or re.fullmatch(r'"[^"]*"', inner.text):
        inner = attribute_list(inner).get("1") or inner.cut(0, 0)
    return inner.cut(0, len(inner.text.removesuffix("^")))
