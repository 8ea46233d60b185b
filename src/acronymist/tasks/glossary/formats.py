"""Writing a list of abbreviations. In every format, the authors' words stay mere text."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TextIO

from acronymist.errors import InputError
from acronymist.lang.catalogue import codes, language_named
from acronymist.tasks.editing.escaping import LATEX_SPELLINGS, escape_markdown, in_latex
from acronymist.tasks.glossary.entries import GlossaryEntry, in_order
from acronymist.text.folding import fold
from acronymist.text.tables import inert_cell

_Pair = tuple[str, str]

HEADER = ("Abbreviation", "Meaning")
_LONGEST_ROW = 10_000
_SORT_KEY = re.compile(r"(?<=\\newacronym)\[sort=\{[^{}]*\}\]")
_PLAIN_KEY = re.compile(r"[A-Za-z0-9-]+")


def write_glossary(
    entries: Iterable[GlossaryEntry], stream: TextIO, format: str = "markdown"
) -> None:
    """Write a list as "markdown", "csv" or "html", or for LaTeX's "glossaries" or "acronym"."""
    stream.write(formatted(entries, format))


def formatted(entries: Iterable[GlossaryEntry], format: str) -> str:
    """Return the text that `write_glossary` writes."""
    if format not in _FORMATS:
        raise InputError(f'there is no format "{format}"; try {", ".join(_FORMATS)}')
    return _FORMATS[format]([(entry.short, entry.long) for entry in entries])


def _markdown(entries: Sequence[_Pair]) -> str:
    rows = [HEADER, ("---", "---"), *(map(escape_markdown, entry) for entry in entries)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _csv(entries: Sequence[_Pair]) -> str:
    stream = io.StringIO()
    rows = (map(inert_cell, entry) for entry in entries)
    csv.writer(stream, lineterminator="\n").writerows([HEADER, *rows])
    return stream.getvalue()


def _html(entries: Sequence[_Pair]) -> str:
    items = "".join(html_entry(*each) for each in entries)
    return f'<dl class="abbreviations">\n{items}</dl>\n'


def html_entry(short: str, long: str) -> str:
    """Return a term and its description."""
    item = f"  <dt><abbr>{html.escape(short)}</abbr></dt>\n  <dd>{html.escape(long)}</dd>\n"
    # Character references keep the fragment right in a page of any encoding.
    return item.encode("ascii", "xmlcharrefreplace").decode()


def _glossaries(entries: Sequence[_Pair]) -> str:
    return "".join(newacronym(*each) for each in _labelled(entries))


def newacronym(short: str, long: str, label: str) -> str:
    """Return an entry for the glossaries package, which cannot sort by a name with maths in it."""
    name = in_latex(short)
    sort = f"[sort={{{fold(short) or label}}}]" if r"\ensuremath" in name else ""
    return f"\\newacronym{sort}{{{label}}}{{{name}}}{{{in_latex(long)}}}\n"


def _acronym(entries: Sequence[_Pair]) -> str:
    if not entries:
        # LaTeX refuses a list without an item.
        return ""
    widest = in_latex(max((short for short, _ in entries), key=len))
    items = "".join(acro(*each) for each in _labelled(entries))
    return f"\\begin{{acronym}}[{widest}]\n{items}\\end{{acronym}}\n"


def acro(short: str, long: str, label: str) -> str:
    """Return an entry for the acronym package."""
    name = "" if label == short else f"[{in_latex(short)}]"
    return f"  \\acro{{{label}}}{name}{{{in_latex(long)}}}\n"


def _labelled(entries: Sequence[_Pair]) -> Iterator[tuple[str, str, str]]:
    seen: Counter[str] = Counter()
    for short, long in entries:
        label = label_of(short)
        seen[label] += 1
        yield short, long, label if seen[label] == 1 else f"{label}:{seen[label]}"


def label_of(short: str) -> str:
    """Return the short form itself, as far as LaTeX allows it in a label."""
    spelt = "".join(c if c.isascii() else fold(c) for c in short)
    return "".join(_PLAIN_KEY.findall(spelt)) or "acronym"


def is_written_list(text: str) -> bool:
    """Say whether the text is a list just as one of these formats writes it, and nothing more."""
    for name, shape in _SHAPES.items():
        entries = [
            GlossaryEntry(shape.unescaped(a), shape.unescaped(b)) for a, b in shape.rows(text)
        ]
        for order in {tuple(in_order(entries, language_named(code))) for code in codes()}:
            written = formatted(order, name)
            # The first release wrote no sort keys.
            if text in (written, _SORT_KEY.sub("", written)):
                return True
    return False


def from_latex(text: str) -> str:
    """Undo `in_latex`."""
    return _LATEX_SIGN.sub(lambda sign: _LATEX_SIGNS[sign[0]], text)


class _Shape(NamedTuple):
    """How to get the entries back from a list."""

    rows: Callable[[str], Iterable[Sequence[str]]]
    unescaped: Callable[[str], str]


_LATEX_SIGNS = {
    in_latex(c): c for c in [*"₀₁₂₃₄₅₆₇₈₉₊₋⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", *LATEX_SPELLINGS] if in_latex(c) != "-"
}
_LATEX_SIGN = re.compile("|".join(map(re.escape, _LATEX_SIGNS)))
_SHAPES = {
    "markdown": _Shape(
        lambda text: re.findall(r"(?m)^\| (.*?) \| (.*) \|$", text)[2:],
        partial(re.sub, r"\\(.)", r"\1"),
    ),
    "csv": _Shape(
        lambda text: [
            cells
            for line in text.split("\n")[1:]
            if len(line) < _LONGEST_ROW and len(cells := next(csv.reader([line]))) == 2
        ],
        partial(re.sub, r"\A'(?=[-=+@])", ""),
    ),
    "html": _Shape(partial(re.findall, r"<abbr>(.*)</abbr></dt>\n  <dd>(.*)</dd>"), html.unescape),
    "glossaries": _Shape(
        partial(
            re.findall,
            r"(?m)^\\newacronym[^{}]*(?:\{[^{}]*\}\])?\{[^{}]*\}\{(.*?)\}\{(?![][])(.*)\}$",
        ),
        from_latex,
    ),
    "acronym": _Shape(
        lambda text: [
            (short or key, long)
            for key, short, long in re.findall(r"\\acro\{([^{}]*)\}(?:\[(.*?)\])?\{(.*)\}", text)
        ],
        from_latex,
    ),
}
_FORMATS: dict[str, Callable[[Sequence[_Pair]], str]] = {
    "markdown": _markdown,
    "csv": _csv,
    "html": _html,
    "glossaries": _glossaries,
    "acronym": _acronym,
}
