"""The form that a list takes inside a document of each format, and how its entries are found."""

import html
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from acronymist.tasks.editing.escaping import ESCAPES, in_latex
from acronymist.tasks.glossary.formats import (
    HEADER,
    acro,
    from_latex,
    html_entry,
    newacronym,
)

_BRACED = r"(?:[^{}\\]|\\.|\{(?:[^{}]|\{[^{}]*\})*+\})*+"
_REST_IN_LATEX = r"(?P<rest>.*\n(?:(?![ \t]*(?:\\(?:newacronym|acro|item|end)\b|%|\n)).*\n)*+)"
_RULE = r"[ \t|:]*-[ \t|:-]*\n"
_without_backslashes = partial(re.sub, r"\\(.)", r"\1")


class ListForm(NamedTuple):
    """A kind of list.

    Attributes:
        write: Makes the lines of an entry of its short form, long form and label.
        entry: Matches those lines, even as an author writes them, in groups that cover all the
            wording. The `short` form is one, or else the `label`.
        unescaped: Gives the short form as it is read.
        opening: What comes before the entries. `%` stands for the widest short form.
        closing: What comes after them.
        end: Matches where an entry goes that is to be the last.
        margin: What sets the list apart from the markers.
    """

    write: Callable[[str, str, str], str]
    entry: str
    unescaped: Callable[[str], str]
    opening: str = ""
    closing: str = ""
    end: str = ""
    margin: str = "\n"


def _row(short: str, long: str, _: str) -> str:
    return f"| {ESCAPES['markdown'](short)} | {ESCAPES['markdown'](long)} |\n"


def _rst_item(short: str, long: str, _: str) -> str:
    def line(text: str) -> str:
        # Neither a bullet nor a number may open the line, and no "::" end it.
        return re.sub(r"^(?=[^\w\\]|\w{1,4}[.)] )|(?<=[: ])(?=:)", r"\\", ESCAPES["rst"](text))

    return f"{line(short)}\n   {line(long)}\n"


def _asciidoc_item(short: str, long: str, _: str) -> str:
    # A sign at the start would make the line a title, a comment or another kind of item.
    term = re.sub(r"^[^\w&]", lambda sign: f"&#{ord(sign[0])};", ESCAPES["asciidoc"](short))
    return f"{term}:: {ESCAPES['asciidoc'](long)}\n"


LIST_FORMS = {
    "markdown": ListForm(
        _row,
        rf"^(?!{_RULE})[ \t]*\|?(?P<short>(?:\\.|[^\\|\n])++)\|(?P<rest>.*)\n(?!{_RULE})",
        _without_backslashes,
        f"| {' | '.join(HEADER)} |\n| --- | --- |\n",
        end=r"(?<=\|\n)(?!.*\|)",
    ),
    "html": ListForm(
        lambda short, long, _: html_entry(short, long),
        r"^[ \t]*(?P<tags><dt\b[^>]*>(?:\s*<[^>]*>)*+)(?P<short>[^<]*)"
        r"(?P<rest>.*\n(?:(?![ \t]*(?:<dt\b|</dl|<!--)).*\n)*+)",
        html.unescape,
        '<dl class="abbreviations">\n',
        "</dl>\n",
        r"^[ \t]*</dl",
        margin="",
    ),
    "rst": ListForm(
        _rst_item,
        r"^(?P<indent> *)(?P<short>(?!\.\. )\S.*)\n(?P<rest>(?:\n*(?P=indent)[ \t]+\S.*\n)++)",
        _without_backslashes,
    ),
    "asciidoc": ListForm(
        _asciidoc_item,
        r"^(?!//)(?P<short>.+?)::(?=\s)(?P<rest>.*\n(?:(?!//|.*::\s).+\n)*+)",
        html.unescape,
    ),
    "text": ListForm(
        lambda short, long, _: f"{short}: {long}\n", r"^(?P<short>.+?): (?P<rest>.*)\n", str
    ),
    "glossaries": ListForm(
        newacronym,
        r"^[ \t]*\\newacronym\s*(?P<options>\[[^\]]*\])?\s*\{(?P<label>[^{}]*)\}\s*"
        rf"\{{(?P<short>{_BRACED})\}}{_REST_IN_LATEX}",
        from_latex,
        end=r"\Z",
        margin="",
    ),
    "acronym": ListForm(
        acro,
        r"^[ \t]*\\acro\s*\{(?P<label>[^{}]*)\}(?:\[(?P<short>(?:\{\]\}|[^\]])*+)\])?"
        + _REST_IN_LATEX,
        from_latex,
        "\\begin{acronym}[%]\n",
        "\\end{acronym}\n",
        r"^[ \t]*\\end\{acronym\}",
        margin="",
    ),
    "description": ListForm(
        lambda short, long, _: f"  \\item[{in_latex(short)}] {in_latex(long)}\n",
        rf"^[ \t]*\\item\s*\[(?P<short>(?:\{{\]\}}|[^\]])*+)\]{_REST_IN_LATEX}",
        from_latex,
        "\\begin{description}\n",
        "\\end{description}\n",
        r"^[ \t]*\\end\{description\}",
        margin="",
    ),
}
