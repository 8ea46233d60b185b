"""The few choices on which the dialects disagree. All other syntax is understood everywhere."""

import re
from typing import NamedTuple

from acronymist.readers.source import suffix_of

_MDX_SIGN = re.compile(
    r"""^[ \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n.*?(?:^[ \t]*(?P=fence)|\Z)
    | (?P<sign>^import\ [^\n]{1,300}\ from\ ['"] | ^export\ (?:const|default|function)\b
        | ^\ {0,3}</[A-Z][a-z]\w*>\ *$ | ^\ {0,3}\{/\*
        | ^\ {0,3}<\w+(?:\s+\w+="[^"\n]*")*+\s+(?:className=|\w+=\{(?!\{\ *[\w.]+\ *\}|%)))""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_MYST_SIGN = re.compile(
    r"""\n(?:\([\w:.-]+\)=\n | %\ *acronymist: | :::+\{[a-z][\w:-]*\}
        | ```+\{(?:admonition|code-cell|figure|glossary|include|math|note|toctree|warning)\})
    | \{(?:abbr|cite|cite:[pt]|doc|eq|numref|ref|term)\}`""",
    re.VERBOSE,
)


class Dialect(NamedTuple):
    """How a page is read.

    Attributes:
        mdx: Tags and braces are JavaScript, and indentation never makes code.
        myst: A line that starts with `%` is a comment.
        pandoc: An image's description is its caption.
    """

    mdx: bool = False
    myst: bool = False
    pandoc: bool = False


def dialect_of(name: str, text: str, project: Dialect) -> Dialect:
    """Tell the dialect by the file's name, its project's, and what only one dialect writes."""
    suffix = suffix_of(name)
    if suffix == ".mdx":
        return Dialect(mdx=True)
    if suffix in (".qmd", ".rmd"):
        return Dialect(pandoc=True)
    return project._replace(
        mdx=suffix != ".ipynb" and (project.mdx or _shows_mdx(text)),
        myst=project.myst or bool(_MYST_SIGN.search(f"\n{text}")),
    )


def _shows_mdx(text: str) -> bool:
    is_possible = any(sign in text for sign in ("import ", "export ", "</", "{/*", "={"))
    return is_possible and any(match["sign"] for match in _MDX_SIGN.finditer(text))
